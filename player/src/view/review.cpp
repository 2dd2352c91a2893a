#include "view/review.hpp"
#include "judge/compare.hpp"
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/recorder/claim.hpp>

namespace tickreel::view {
namespace {

constexpr TickNumber trail_ticks = 20;
constexpr std::size_t most_culprits = 8;

} // namespace

Review::Review(Reels reels, std::function<void(TickNumber)> on_progress)
    : reels_(std::move(reels)), on_progress_(std::move(on_progress)), overview_(reels_.actual),
      actual_(reels_.actual, trail_ticks) {
    if (!reels_.expected.empty()) {
        expected_.emplace(reels_.expected, 0);
        mark_first_difference();
    }
    const TickNumber first = overview_.header.way_in == way_stepped ? 0 : 1; // Else tick 0 is empty.
    seek(first_fault() != nullptr ? std::min(first_fault()->tick, overview_.last_state) : first);
}

void Review::mark_first_difference() {
    ReelReader expected(reels_.expected), actual(reels_.actual);
    Verdict verdict;
    compare(expected, actual,
            {.mode = CompareSettings::Mode::two_reels, .ignore = reels_.ignore, .on_progress = on_progress_},
            verdict);
    if (expected.header().game != actual.header().game) throw Error(verdict.error);
    if (verdict.status == Verdict::Status::same) return;

    // A broken invariant or a crash has its mark already, which goes first since it says more.
    const TickNumber tick = std::min(verdict.first_tick().value_or(overview_.last_tick), overview_.last_tick);
    std::vector<Mark>& marks = overview_.marks;
    const std::string text =
        printable(verdict.findings.empty() ? verdict.error : verdict.findings.front().text);
    if (std::ranges::count(marks, text, &Mark::text) == 0)
        marks.insert(std::ranges::upper_bound(marks, tick, {}, &Mark::tick),
                     {Mark::Sort::difference, tick, tick, text});
}

const Mark* Review::first_fault() const {
    const auto fault = std::ranges::find_if(
        overview_.marks, [](const Mark& mark) { return mark.sort != Mark::Sort::bookmark; });
    return fault != overview_.marks.end() ? &*fault : nullptr;
}

std::string Review::headline() const {
    if (const Mark* fault = first_fault()) return fault->text;
    return expected_ ? "no difference, and no broken invariant" : "no broken invariant";
}

void Review::seek(TickNumber tick) {
    tick = std::clamp<TickNumber>(tick, 0, overview_.last_tick);
    if (std::exchange(tick_, tick) == tick) return;
    on_progress_(tick);
    actual_.seek(tick);
    entities_ = entities_of(actual_.state());
    if (expected_) compare_tick();

    culprits_.clear();
    for (const Breach& breach : breaches())
        for (const Id id : breach.entities)
            if (id != Scene::no_entity && culprits_.size() < most_culprits &&
                std::ranges::count(culprits_, id) == 0)
                culprits_.push_back(id);
    for (const Difference& difference : differences_.listed)
        if (const Entity* first = culprits_.empty() ? owner(difference.path) : nullptr)
            culprits_ = {first->id};
}

void Review::compare_tick() {
    expected_->seek(tick_);
    expected_entities_ = entities_of(expected_->state());
    differences_ = {};
    differing_.clear();
    if (!actual_.state() || !expected_->state()) return;

    Differ differ(reels_.ignore);
    differ.compare_states(tick_, *expected_->frame()->state, *actual_.frame()->state);
    differ.compare_events(tick_, *expected_->frame()->events, *actual_.frame()->events);
    differences_ = differ.values().count != 0 ? differ.values() : differ.missing_fields();
    if (differ.values().count == 0) return;
    // The list is exact, where it is whole: it leaves out what is ignored.
    if (differences_.count > differences_.listed.size())
        differing_ = differing_entities(entities_, expected_entities_);
    for (const Difference& difference : differences_.listed)
        if (const Entity* entity = owner(difference.path)) differing_.insert(entity->id);
}

std::span<const Breach> Review::breaches() const {
    return actual_.frame() != nullptr ? actual_.frame()->broken : std::span<const Breach>();
}

std::vector<std::string> Review::remarks() const {
    std::vector<std::string> lines;
    for (const Breach& breach : breaches()) {
        std::string line = quote(breach.invariant) + " is broken";
        for (std::size_t i = 0; i < std::min(breach.entities.size(), most_culprits); ++i)
            line.append(i == 0 ? " by " : " and ").append(name_of(breach.entities[i]));
        lines.push_back(std::move(line));
    }
    if (actual_.frame() == nullptr)
        lines.emplace_back("The reel has this tick's input, but not its state.");
    else if (expected_ && expected_->frame() == nullptr)
        lines.emplace_back("The expected reel has no state on this tick.");
    return lines;
}

const Entity* Review::entity(Id id) const {
    for (const auto* entities : {&entities_, &expected_entities_})
        if (const auto found = std::ranges::find(*entities, id, &Entity::id); found != entities->end())
            return &*found;
    return nullptr;
}

const Entity* Review::owner(std::string_view path) const {
    const Entity* actual = owner_of(entities_, path);
    return actual != nullptr ? actual : owner_of(expected_entities_, path);
}

std::string Review::name_of(Id id) const {
    const Entity* known = entity(id);
    if (known != nullptr) return known->path;
    for (const Scene::Layer& layer : actual_.scene().layers())
        if (std::ranges::count(layer.shapes, id, &Scene::Shape::id) != 0)
            return fmt::format("{} (id {})", printable(layer.name), id);
    return fmt::format("id {}", id);
}

Sight Review::sight(Id selected) const {
    const bool has_ghost =
        expected_ && !expected_->scene().layers().empty() && !actual_.scene().layers().empty();
    Sight sight{.scene = actual_.scene(),
                .ghost = has_ghost ? &expected_->scene() : nullptr,
                .trails = &actual_.trails(),
                .culprits = culprits_,
                .differing = differing_,
                .selected = selected};
    for (const Id id : culprits_) sight.names[id] = name_of(id);
    if (selected != Scene::no_entity) sight.names[selected] = name_of(selected);
    return sight;
}

Area Review::whole_stage() const {
    const Area stage = stage_of(actual_.scene()).value_or(Area{{}, {960, 540}});
    return stage.grown(stage.size().length() > 0 ? stage.size().length() / 60 : 1);
}

Area Review::close_up(std::span<const Id> ids) const {
    std::vector<Area> areas;
    const auto add = [&](const Scene::Shape* shape) {
        if (shape != nullptr) areas.push_back(bounds(*shape));
    };
    const std::deque<Footprints>& trails = actual_.trails();
    for (const Id id : ids) {
        add(shape_of(actual_.scene(), id));
        if (expected_) add(shape_of(expected_->scene(), id));
        if (trails.size() > 1) add(footprint_of(trails[trails.size() - 2], id));
    }
    return areas.empty() ? whole_stage() : frame_round(areas, whole_stage());
}

} // namespace tickreel::view
