#include "state/matching.hpp"
#include "state/walk.hpp"
#include <tickreel/state/text.hpp>
#include <utility>

namespace tickreel {
namespace {

std::vector<std::string> texts_of(const Items& events) {
    std::vector<std::string> texts;
    texts.reserve(events.size());
    for (std::size_t i = 0; i < events.size(); ++i) texts.push_back(to_key_text(events[i]));
    return texts;
}

/// Where as many events of one name are missing as are extra, they are the same events with other contents.
void pair_changed_events(Matching& matching, const Items& expected, const Items& actual) {
    std::map<std::string_view, std::pair<std::vector<std::size_t>, std::vector<std::size_t>>> unpaired;
    for (std::size_t i = 0; i < expected.size(); ++i)
        if (matching.partner[i] == Matching::none) unpaired[expected[i].label()].first.push_back(i);
    for (const std::size_t i : matching.extra) unpaired[actual[i].label()].second.push_back(i);

    matching.extra.clear();
    for (const auto& [name, sides] : unpaired) {
        const auto& [missing, extra] = sides;
        if (missing.size() != extra.size())
            matching.extra.insert(matching.extra.end(), extra.begin(), extra.end());
        else
            for (std::size_t i = 0; i < missing.size(); ++i) matching.partner[missing[i]] = extra[i];
    }
}

} // namespace

void Differ::Walk::compare_events(TickNumber tick, const Snapshot& expected, const Snapshot& actual) {
    in_events_ = true;
    if (!begin(tick, expected, actual, walked_events_)) return;
    const auto step = trail_.enter("events");
    const Items e = expected_tree_.roots(), a = actual_tree_.roots();
    if (!events_agree_in_order(e, a)) match_events(e, a);
}

void Differ::Walk::compare_event(const Value& expected, const Value& actual) {
    const std::string name(expected.label());
    const auto step = trail_.enter(name);
    compare(event_place.member(name), expected, actual);
}

/// A trial, which leaves no differences behind.
bool Differ::Walk::events_agree_in_order(const Items& expected, const Items& actual) {
    if (expected.size() != actual.size()) return false;
    for (std::size_t i = 0; i < expected.size(); ++i)
        if (expected[i].label() != actual[i].label()) return false;

    Differences known = std::exchange(values, {});
    for (std::size_t i = 0; i < expected.size(); ++i) compare_event(expected[i], actual[i]);
    return std::exchange(values, std::move(known)).count == 0;
}

void Differ::Walk::match_events(const Items& expected, const Items& actual) {
    actual_of_.clear();
    expected_of_.clear();
    Matching matching(texts_of(expected), texts_of(actual));
    pair_changed_events(matching, expected, actual);

    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Value event = expected[i];
        if (matching.partner[i] != Matching::none) compare_event(event, actual[matching.partner[i]]);
        const auto step = trail_.enter(event.label());
        if (matching.partner[i] == Matching::none) report(values, &event, nullptr);
        if (trail_.ignored()) matching.partner[i] = Matching::none; // Its place in the order is ignored too.
    }
    for (const std::size_t i : matching.extra) {
        const Value event = actual[i];
        const auto step = trail_.enter(event.label());
        report(values, nullptr, &event);
    }
    const Matching::Swap swap = matching.first_swap();
    if (swap.earlier == Matching::none) return;
    report(values, tick_, [&] {
        const std::string first = to_text(expected[swap.earlier], shown_length);
        const std::string second = to_text(expected[swap.later], shown_length);
        return Difference{trail_.path(), first + " before " + second, second + " before " + first,
                          "events changed order"};
    });
}

} // namespace tickreel
