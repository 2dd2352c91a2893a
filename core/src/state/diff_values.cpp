#include "state/kind_name.hpp"
#include "state/matching.hpp"
#include "state/walk.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <tickreel/state/text.hpp>

namespace tickreel {
namespace {

std::string change_of_type(Kind expected, Kind actual) {
    return fmt::format("was {}, is {}", kind_name(expected), kind_name(actual));
}

/// Says so if two floats are neighbours, or nearly: the mark of rounding rather than of another rule.
std::string closeness(const Numeral& a, const Numeral& b) {
    constexpr std::uint64_t few = 16;
    if (!std::isfinite(a.to_double()) || !std::isfinite(b.to_double())) return {};
    const std::uint64_t sign = std::uint64_t{1} << (8 * size_of(a.kind) - 1);
    const std::uint64_t x = a.bits & ~sign, y = b.bits & ~sign;
    const std::uint64_t steps = ((a.bits ^ b.bits) & sign) != 0 ? x + y : std::max(x, y) - std::min(x, y);
    if (steps == 0) return "the sign of zero";
    return steps <= few ? fmt::format("{} ULP{} apart", steps, steps == 1 ? "" : "s") : "";
}

bool same_key(const Value& a, const Value& b) {
    if (is_number(a.kind()) && is_number(b.kind())) return a.number() == b.number();
    if (a.kind() == Kind::text && b.kind() == Kind::text) return a.text() == b.text();
    return to_key_text(a) == to_key_text(b);
}

bool same_keys_in_order(const Subscripts& a, const Subscripts& b) {
    if (a.size() != b.size()) return false;
    for (std::size_t i = 0; i < a.size(); ++i)
        if (!same_key(*a.key(i), *b.key(i))) return false;
    return true;
}

bool same_flat_rows(const Items& a, const Items& b) {
    const std::span<const std::byte> x = a.flat_bytes(), y = b.flat_bytes();
    return !x.empty() && x.size() == y.size() && a[0].shape().hash == b[0].shape().hash &&
           std::memcmp(x.data(), y.data(), x.size()) == 0;
}

/// One more of a name that both runs have is a row, not a new member. `observe` numbers them: `enemy#4`.
bool repeats_shared_name(std::string_view name, const Plan& plan, const Field& actual) {
    const std::size_t mark = name.find_last_not_of("0123456789");
    const std::string_view first =
        mark != std::string_view::npos && name[mark] == '#' ? name.substr(0, mark) : name;
    return std::ranges::any_of(
        plan.pairs, [&](const Plan::Pair& pair) { return actual.members[pair.actual].name == first; });
}

} // namespace

void Differ::Walk::compare_states(TickNumber tick, const Snapshot& expected, const Snapshot& actual) {
    in_events_ = false;
    if (begin(tick, expected, actual, walked_states_))
        compare(state_place, expected_tree_.root(), actual_tree_.root());
}

void Differ::Walk::compare(Place& place, const Value& expected, const Value& actual) {
    const Nesting nesting(depth_);
    const Kind e = expected.kind(), a = actual.kind();
    if (is_number(e) && is_number(a)) {
        compare_numbers(expected, actual);
    } else if (e == Kind::text && a == Kind::text) {
        count_field();
        if (expected.text() != actual.text()) {
            const auto first =
                std::ranges::mismatch(expected.text(), actual.text()).in1 - expected.text().begin();
            const bool out_of_sight = static_cast<std::size_t>(first) >= shown_length;
            report(values, &expected, &actual, out_of_sight ? fmt::format("from byte {}", first) : "");
        }
    } else if (is_pointer(e) && is_pointer(a)) {
        compare_pointers(place, expected, actual);
    } else if (e == Kind::record && a == Kind::record) {
        compare_records(place, expected, actual);
    } else if (is_sequence(e) && is_sequence(a)) {
        compare_sequences(place, expected, actual);
    } else {
        report(values, &expected, &actual, change_of_type(e, a));
    }
}

void Differ::Walk::compare_numbers(const Value& expected, const Value& actual) {
    count_field();
    const Numeral e = expected.number(), a = actual.number();
    if (e == a) return;
    if (e.kind == a.kind || (!is_float(e.kind) && !is_float(a.kind))) {
        report(values, &expected, &actual, is_float(e.kind) ? closeness(e, a) : "");
    } else if (!trail_.ignored()) {
        // Printed at one precision, or 0.1 would seem to differ from 0.1.
        const auto widened = [](const Numeral& n) { return fmt::to_string(n.to_double()); };
        report(values, tick_, [&] {
            return Difference{trail_.path(), widened(e), widened(a), change_of_type(e.kind, a.kind)};
        });
    }
}

void Differ::Walk::compare_pointers(Place& place, const Value& expected, const Value& actual) {
    const std::optional<Value> e = expected.target(), a = actual.target();
    if (!e && !a) {
        count_field();
        return;
    }
    if (!e || !a || e->label() != a->label()) {
        report(values, &expected, &actual);
        return;
    }
    if (expected.kind() == Kind::shared || actual.kind() == Kind::shared) {
        if (trail_.ignored()) return; // Another path may lead to the object, and compare it there.
        const auto met = actual_of_.find(e->row());
        if (met != actual_of_.end() && met->second == a->row()) return;
        const std::optional<Value> expected_id = e->id(), actual_id = a->id();
        if (met != actual_of_.end() || expected_of_.contains(a->row()) ||
            (expected_id && actual_id && !same_key(*expected_id, *actual_id))) {
            report(values, &expected, &actual, "points to another object");
            return;
        }
        actual_of_[e->row()] = a->row();
        expected_of_[a->row()] = e->row();
    }
    compare(place.labelled(e->label()), *e, *a);
}

void Differ::Walk::compare_records(Place& place, const Value& expected, const Value& actual) {
    // A game that keeps its loop starts with empty ticks. A new name is a gain although they lack it.
    if (!compared_any_field && expected.member_count() == 0 && actual.member_count() == 0) return;
    Plan& plan = place.plan_for(expected.field(), actual.field());
    const bool settles = !plan.has_spans && review_extra_members(place, plan, actual);

    const bool short_cut =
        plan.has_spans && compared_any_field && plan.spans_agree(expected.row(), actual.row());
    for (const Plan::Pair& pair : short_cut ? plan.unspanned : plan.pairs) {
        const Value member = expected.member(pair.expected);
        const auto step = trail_.enter(member.field().name);
        compare(pair.place != nullptr ? *pair.place : place, member, actual.member(pair.actual));
    }
    for (const std::size_t index : plan.missing) {
        const Value member = expected.member(index);
        const auto step = trail_.enter(member.field().name);
        report(missing_fields, &member, nullptr);
    }
    for (const std::size_t index : plan.unsteady) {
        const Value member = actual.member(index);
        const auto step = trail_.enter(member.field().name);
        report(values, nullptr, &member);
    }
    if (settles) Place::add_spans(plan, expected.field(), actual.field());
}

/// An extra member is a gain for as long as it is extra every time. Otherwise it differed when first seen.
/// Returns false if that first sighting is still to come, because this one is ignored.
bool Differ::Walk::review_extra_members(Place& place, Plan& plan, const Value& actual) {
    bool settled = true;
    decltype(place.gained) still_gained;
    plan.unsteady.clear();
    for (const std::size_t index : plan.extra) {
        const Value member = actual.member(index);
        const std::string& name = member.field().name;
        auto known = place.gained.extract(name);
        if (!known && (place.visited || still_gained.contains(name) ||
                       repeats_shared_name(name, plan, actual.field()))) {
            plan.unsteady.push_back(index);
            continue;
        }
        std::optional<Place::Sighting>& first = still_gained[name];
        if (known) first = std::move(known.mapped());
        const auto step = trail_.enter(name);
        if (!first && !trail_.ignored())
            first = {tick_, {trail_.path(), std::nullopt, to_text(member, shown_length)}};
        settled = settled && first.has_value();
    }
    for (const auto& lapsed : place.gained)
        if (const auto& first = lapsed.second) lapses_.push_back(*first);
    place.gained = std::move(still_gained);
    place.visited = true;
    return settled;
}

void Differ::Walk::compare_sequences(Place& place, const Value& expected, const Value& actual) {
    using Basis = Subscripts::Basis;
    Subscripts e(expected), a(actual);
    if (e.size() == 0 && a.size() == 0) count_field();
    if (compared_any_field && same_flat_rows(e.items(), a.items())) {
        compare(place.rows(), e.content(0), a.content(0)); // For the places' sake.
        return;
    }
    if (e.basis() == a.basis() && e.basis() != Basis::position && !same_keys_in_order(e, a)) {
        e.key_texts();
        a.key_texts();
        if (e.basis() == a.basis() && e.basis() != Basis::position) {
            compare_by_key(place.rows(), e, a, e.basis() == Basis::id && expected.kind() != Kind::set);
            return;
        }
    }
    if (e.basis() != a.basis() && e.size() != 0 && a.size() != 0) {
        e.use_positions();
        a.use_positions();
    }
    compare_by_position(place.rows(), e, a);
}

void Differ::Walk::compare_by_position(Place& place, Subscripts& expected, Subscripts& actual) {
    for (std::size_t i = 0; i < std::max(expected.size(), actual.size()); ++i) {
        Subscripts& longer = i < expected.size() ? expected : actual;
        const auto step = trail_.enter(longer, i);
        const Value row = longer.content(i);
        if (i >= expected.size())
            report(values, nullptr, &row);
        else if (i >= actual.size())
            report(values, &row, nullptr);
        else
            compare(place, row, actual.content(i));
    }
}

void Differ::Walk::compare_by_key(Place& place, Subscripts& expected, Subscripts& actual, bool ordered) {
    const Matching matching(expected.key_texts(), actual.key_texts());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto step = trail_.enter(expected, i);
        const Value row = expected.content(i);
        if (matching.partner[i] == Matching::none)
            report(values, &row, nullptr);
        else
            compare(place, row, actual.content(matching.partner[i]));
    }
    for (const std::size_t i : matching.extra) {
        const auto step = trail_.enter(actual, i);
        const Value row = actual.content(i);
        report(values, nullptr, &row);
    }
    const Matching::Swap swap = matching.first_swap();
    if (!ordered || swap.earlier == Matching::none || trail_.ignored()) return;
    report(values, tick_, [&] {
        const std::string first = expected.text(swap.earlier), second = expected.text(swap.later);
        return Difference{trail_.path(), first + " before " + second, second + " before " + first,
                          "rows changed order"};
    });
}

} // namespace tickreel
