#include "hunt/audit_parting.hpp"
#include "judge/compare.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <tickreel/state/path.hpp>

namespace tickreel {
namespace {

bool differs_in_last_bits(const Difference& difference) {
    if (difference.remark.find("ULP") != std::string::npos || difference.remark == "the sign of zero")
        return true;
    // A subtraction turns one ULP into many.
    constexpr double rounding = 1e-5;
    const auto fraction = [](const std::optional<std::string>& text) {
        return text && text->find('.') != std::string::npos ? std::strtod(text->c_str(), nullptr) : NAN;
    };
    const double a = fraction(difference.expected), b = fraction(difference.actual);
    return std::abs(a - b) < rounding * std::abs(a);
}

std::vector<Difference> differences_of(Differ& differ, const Frame& a, const Frame& b) {
    differ.compare_states(a.tick, *a.state, *b.state);
    differ.compare_events(a.tick, *a.events, *b.events);
    std::vector<Difference> all = differ.values().listed;
    all.insert(all.end(), differ.missing_fields().listed.begin(), differ.missing_fields().listed.end());
    return all;
}

bool has_state(const Frame* frame) { return frame != nullptr && frame->state != nullptr; }

/// Goes on from the frames where they part, leaving out each field once it is known to differ.
std::set<std::string> find_reach(TickSource& baseline, TickSource& trial, const Frame* a, const Frame* b,
                                 std::vector<std::string> ignore) {
    const TickNumber last_tick = a->tick + 1000;
    std::set<std::string> reach;
    std::optional<Differ> differ(std::in_place, ignore);
    while (has_state(a) && has_state(b) && a->tick <= last_tick) {
        const std::size_t known = reach.size();
        const std::vector<Difference> differences = differences_of(*differ, *a, *b);
        for (const Difference& difference : differences)
            if (reach.insert(pattern_of(difference.path)).second)
                ignore.push_back(pattern_of(difference.path));
        if (!differences.empty()) differ.emplace(ignore);
        if (reach.size() != known) continue;
        a = baseline.next();
        b = trial.next();
    }
    return reach;
}

/// Takes a run whose `frame` has no state, or is null, to its end.
const Ending& ending_after(TickSource& run, const Frame* frame) {
    while (frame != nullptr) frame = run.next();
    return run.ending();
}

} // namespace

bool Parting::within_reach_of(const Parting& other) const {
    if (differences.empty() || other.differences.empty()) return differences.empty() || other.tick <= tick;
    return std::ranges::any_of(differences, [&](const Difference& difference) {
        const std::string field = pattern_of(difference.path);
        return std::ranges::any_of(other.reach, [&](const std::string& reached) {
            return lies_in(field, reached) || lies_in(reached, field);
        });
    });
}

bool Parting::is_drift() const {
    return !differences.empty() && std::ranges::all_of(differences, differs_in_last_bits);
}

std::optional<Parting> find_parting(TickSource& baseline, TickSource& trial,
                                    const std::vector<std::string>& ignore) {
    Differ differ(ignore);
    for (TickNumber tick = 0;; ++tick) {
        const Frame *a = baseline.next(), *b = trial.next();
        if (has_state(a) && has_state(b)) {
            if (std::vector<Difference> differences = differences_of(differ, *a, *b); !differences.empty())
                return Parting{tick, std::move(differences), {}, find_reach(baseline, trial, a, b, ignore)};
            if (a->broken != b->broken) return Parting{tick, {}, "disagreed on which invariants hold"};
        } else if (has_state(b)) {
            return Parting{tick, {}, fmt::format("went on to tick {}", tick)};
        } else {
            const Ending& ending = ending_after(trial, b);
            if (!has_state(a) && ending_after(baseline, a).cause == ending.cause) return {};
            return Parting{tick,
                           {},
                           ending.complete() ? fmt::format("ended after tick {}", tick - 1)
                                             : describe(ending, tick)};
        }
    }
}

} // namespace tickreel
