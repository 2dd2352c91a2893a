#include "state/walk.hpp"
#include <algorithm>
#include <tickreel/state/text.hpp>

namespace tickreel {

Differ::Differ(std::vector<std::string> ignored) : walk_(std::make_unique<Walk>(std::move(ignored))) {}
Differ::~Differ() = default;

void Differ::compare_states(TickNumber tick, const Snapshot& expected, const Snapshot& actual) {
    walk_->compare_states(tick, expected, actual);
    walk_->report_lapses();
}

void Differ::compare_events(TickNumber tick, const Snapshot& expected, const Snapshot& actual) {
    walk_->compare_events(tick, expected, actual);
    walk_->report_lapses();
}

const Differences& Differ::values() const { return walk_->values; }
const Differences& Differ::missing_fields() const { return walk_->missing_fields; }
bool Differ::compared_any_field() const { return walk_->compared_any_field; }
std::vector<std::string> Differ::idle_patterns() const { return walk_->trail().idle_patterns(); }

std::vector<std::string> Differ::gained_fields() const {
    std::vector<std::string> paths;
    walk_->state_place.list_gained(paths);
    walk_->event_place.list_gained(paths);
    std::ranges::sort(paths);
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

bool Differ::Walk::begin(TickNumber tick, const Snapshot& expected, const Snapshot& actual,
                         std::vector<std::uint64_t>& walked) {
    // Even identical snapshots are walked when they bring a new shape: the places must know of it.
    bool news = !compared_any_field;
    walked.resize(std::max(walked.size(), expected.tables.size()));
    for (std::size_t id = 0; id < expected.tables.size(); ++id)
        if (const Table& table = expected.tables[id]; table.rows != 0)
            news = std::exchange(walked[id], table.shape->hash) != table.shape->hash || news;
    if (!news && identical(expected, actual)) return false;

    tick_ = tick;
    expected_tree_.index(expected);
    actual_tree_.index(actual);
    actual_of_.clear();
    expected_of_.clear();
    return true;
}

void Differ::Walk::report_lapses() {
    for (const Place::Sighting& first : lapses_) report(values, first.tick, [&] { return first.difference; });
    lapses_.clear();
}

void Differ::Walk::report(Differences& to, TickNumber tick,
                          const std::function<Difference()>& describe) const {
    if (to.count == 0 || tick < to.tick) to = {tick};
    if (tick > to.tick) return;
    ++to.count;
    const auto alike = std::ranges::count(to.listed, in_events_, &Difference::is_event);
    if (static_cast<std::size_t>(alike) < Differences::most_listed)
        to.listed.emplace_back(describe()).is_event = in_events_;
}

void Differ::Walk::report(Differences& to, const Value* expected, const Value* actual,
                          std::string_view remark) {
    if ((to.count != 0 && tick_ > to.tick) || trail_.ignored()) return;
    const auto shown = [](const Value* value) {
        return value != nullptr ? std::optional(to_text(*value, shown_length)) : std::nullopt;
    };
    report(to, tick_,
           [&] { return Difference{trail_.path(), shown(expected), shown(actual), std::string(remark)}; });
}

} // namespace tickreel
