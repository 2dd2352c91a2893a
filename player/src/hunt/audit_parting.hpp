#pragma once

#include <optional>
#include <set>
#include <tickreel/reel/frame.hpp>
#include <tickreel/state/diff.hpp>

namespace tickreel {

/// Where a trial first leaves the baseline.
struct Parting {
    TickNumber tick = 0;
    std::vector<Difference> differences;
    /// What the trial did, if no value differs. Such as "crashed at tick 90 (SIGSEGV)".
    std::string outcome;
    /// The fields that differ on that tick or soon after, as patterns such as `bunnies[*].pos.x`.
    std::set<std::string> reach;

    /// The first field that differs, if any does.

    /// Whether whatever made the other could have made this one too.
    [[nodiscard]] bool within_reach_of(const Parting& other) const;

    /// Whether only the last bits of floats differ, and the game has not yet taken another path.
    [[nodiscard]] bool is_drift() const;
};

/// Empty if the two are the same to the end, and end alike.
std::optional<Parting> find_parting(TickSource& baseline, TickSource& trial,
                                    const std::vector<std::string>& ignore);

} // namespace tickreel
