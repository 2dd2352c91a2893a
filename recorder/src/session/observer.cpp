#include "session/observer.hpp"
#include <fmt/format.h>
#ifdef __linux__
#include <dlfcn.h>
#endif

namespace tickreel::detail {
namespace {

Observer* join_preload() {
#ifdef __linux__
    if (void* entry = dlsym(RTLD_DEFAULT, "tickreel_preload_observer_v1"))
        return static_cast<Observer*>(
            reinterpret_cast<decltype(&tickreel_preload_observer_v1)>(entry)(observer_layout().c_str()));
#endif
    return nullptr;
}

} // namespace

Observer* observer = join_preload();

std::string observer_layout() {
    return fmt::format("{} ({}-{})", TICKREEL_VERSION, sizeof(Observer), sizeof(std::string));
}

void observe_row(std::string_view name, SaveRow save, const void* object) {
    observer->observe(name, save, object);
}
Tick open_tick() { return observer->tick(); }
Checks open_checks() { return observer->checks(); }
Scene* open_scene() { return observer->scene(); }

void Observer::begin(TickNumber tick) {
    tick_ = tick;
    root_ = &state_.begin();
    event_rows_ = &events_.begin();
    members_.clear();
    for (auto& name : times_seen_) name.second = 0;
    if (times_seen_.size() > 4096) times_seen_.clear(); // Names made at run time could be without number.
    broken_.clear();
    scene_.clear();
}

void Observer::observe(std::string_view name, SaveRow save, const void* object) {
    const int times = ++times_seen_[hash_name(name)];
    std::string unique = times == 1 ? std::string(name) : fmt::format("{}#{}", name, times);
    const std::uint64_t hash = hash_name(unique);
    members_.push_back({std::move(unique), hash, state_.box(hash, {}, save, object)});
}

void Observer::put_members(Row& row) const {
    row.open({""}, Kind::record);
    for (const Member& member : members_)
        row.put({member.name.c_str(), 0, member.hash}, Kind::box, 0, member.link);
    row.close();
}

void Observer::finish(Frame& frame) {
    for (auto& [name, rows] : lists_) {
        observe(name, save_row<std::vector<LooseRow>>, &rows);
        rows.clear();
    }
    const auto describe = [](Rows& rows, ShapeBuilder& builder, const void* self) {
        Row row{rows, nullptr, &builder};
        static_cast<const Observer*>(self)->put_members(row);
        return row.signature;
    };
    Row row{*root_, root_->reserve(root_->next, Rows::slack)};
    put_members(row);
    row.seek(row_width(row.size), 0);
    root_->next = root_->commit(row.data, row.size, row.signature, describe, this);

    frame.state = &state_.finish();
    frame.events = &events_.finish();
    frame.scene = with_scene_ ? &scene_capturer_(scene_) : nullptr;
    frame.broken = broken_;
}

} // namespace tickreel::detail
