#include "session/observer.hpp"
#include <fmt/format.h>
#include <utility>
#ifdef __linux__
#include <dlfcn.h>
#endif

namespace tickreel::detail {
namespace {

#ifdef __linux__
/// Ahead of the game's static objects, one of which may be a `Session`.
[[gnu::constructor(101)]] void join_preload() {
    if (void* entry = dlsym(RTLD_DEFAULT, "tickreel_preload_observer_v1"))
        observer = static_cast<Observer*>(
            reinterpret_cast<decltype(&tickreel_preload_observer_v1)>(entry)(observer_layout().c_str()));
}
#endif

} // namespace

constinit Observer* observer = nullptr;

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
    for (auto& name : names_) name.second.times = 0;
    if (names_.size() > 4096) names_.clear(); // Names made at run time could be without number.
    broken_.clear();
    scene_.clear();
}

void Observer::observe(std::string_view name, SaveRow save, const void* object) {
    const std::uint64_t hash = hash_name(name);
    KnownName& known = names_[hash];
    if (known.text.empty()) known.text = name;
    const std::uint32_t number = ++known.times;
    // The values of one name share a table, where the codec can match them by id.
    members_.push_back({&known, number, scramble(hash + number), state_.box(hash, {}, save, object)});
    state_.let_go();
}

EntityList& Observer::list(std::string_view name) {
    const auto known = lists_.find(name);
    EntityList& list = known != lists_.end() ? known->second : lists_[std::string(name)];
    list.mentioned = true;
    return list;
}

void Observer::finish(Frame& frame) {
    for (auto& [name, entities] : lists_) {
        if (!std::exchange(entities.mentioned, false)) continue;
        EntityList* const list = &entities;
        observe(
            name, [](Rows& rows, const void* held) { (*static_cast<EntityList* const*>(held))->save(rows); },
            static_cast<const void*>(&list));
        list->clear();
    }
    write_loose_row(*root_, [&](Row& row) {
        row.open({""}, Kind::record);
        std::string numbered;
        for (const auto& [name, number, hash, link] : members_) {
            const bool spelt = row.builder != nullptr && number > 1; // Only a new shape needs the text.
            if (spelt) numbered = fmt::format("{}#{}", name->text, number);
            row.put({(spelt ? numbered : name->text).c_str(), 0, hash}, Kind::box, 0, link);
        }
        row.close();
    });

    frame.state = &state_.finish();
    frame.events = &events_.finish();
    frame.scene = with_scene_ ? &scene_capturer_(scene_) : nullptr;
    frame.broken = broken_;
}

} // namespace tickreel::detail
