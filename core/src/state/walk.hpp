#pragma once

#include "state/place.hpp"
#include "state/trail.hpp"
#include <functional>
#include <tickreel/state/diff.hpp>

namespace tickreel {

/// Goes through two snapshots side by side.
class Differ::Walk {
public:
    explicit Walk(std::vector<std::string> ignored) : trail_(std::move(ignored)) {}

    void compare_states(TickNumber tick, const Snapshot& expected, const Snapshot& actual);
    void compare_events(TickNumber tick, const Snapshot& expected, const Snapshot& actual);

    /// Ends either of those.
    void report_lapses();
    [[nodiscard]] const Trail& trail() const { return trail_; }

    Differences values, missing_fields;
    Place state_place, event_place{"events"};
    bool compared_any_field = false;

private:
    /// Returns false if there is no need to walk. `walked` has the hash of each table's shape at the last
    /// walk.
    bool begin(TickNumber tick, const Snapshot& expected, const Snapshot& actual,
               std::vector<std::uint64_t>& walked);

    void compare(Place& place, const Value& expected, const Value& actual);
    void compare_numbers(const Value& expected, const Value& actual);
    void compare_pointers(Place& place, const Value& expected, const Value& actual);
    void compare_records(Place& place, const Value& expected, const Value& actual);
    bool review_extra_members(Place& place, Plan& plan, const Value& actual);
    void compare_sequences(Place& place, const Value& expected, const Value& actual);
    void compare_by_position(Place& place, Subscripts& expected, Subscripts& actual);
    void compare_by_key(Place& place, Subscripts& expected, Subscripts& actual, bool ordered);

    bool events_agree_in_order(const Items& expected, const Items& actual);
    void match_events(const Items& expected, const Items& actual);
    void compare_event(const Value& expected, const Value& actual);

    void count_field() { compared_any_field = compared_any_field || !trail_.ignored(); }
    void report(Differences& to, const Value* expected, const Value* actual, std::string_view remark = {});
    /// `describe` is called only for a difference that will be listed.
    void report(Differences& to, TickNumber tick, const std::function<Difference()>& describe) const;

    Trail trail_;
    TickNumber tick_ = 0;
    bool in_events_ = false;
    std::size_t depth_ = 0;
    /// Gains that have turned out to be differences. Each is found only once, so a trial must not discard it.
    std::vector<Place::Sighting> lapses_;
    Tree expected_tree_, actual_tree_;
    std::vector<std::uint64_t> walked_states_, walked_events_;
    /// The shared objects met so far, by row, each with its counterpart.
    std::unordered_map<const std::byte*, const std::byte*> actual_of_, expected_of_;
};

/// How much of a value a report shows.
inline constexpr std::size_t shown_length = 160;

} // namespace tickreel
