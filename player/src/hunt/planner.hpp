#pragma once

#include "hunt/controls.hpp"
#include "hunt/stage.hpp"

namespace tickreel::hunt {

/// Where a search may go.
struct Territory {
    Header header;               ///< Its seed is the first to be tried.
    std::uint64_t seed_step = 1; ///< From each seed to the next.
    TickNumber ticks = 3600;     ///< The most in a run, beyond the longest of `starts`.
    std::vector<Play> starts;
};

struct Plan {
    Sortie sortie;
    std::shared_ptr<const Route> route; ///< That the stem begins, if there is one.
    bool is_start = false;
};

/// Decides what to play next, from what has been played so far.
class Planner {
public:
    explicit Planner(const Territory& territory);

    /// With `may_fork`, tails cost little beside their stem.
    Plan plan(std::uint64_t most_runs, bool may_fork);
    void learn(const Plan& plan, const Play& tail, const Outcome& outcome);

    [[nodiscard]] const Atlas& atlas() const { return atlas_; }

private:
    Header fresh_header();
    Plan fresh_plays(std::uint64_t count);
    Plan plays_from(const Spot& spot, std::uint64_t count);

    const Territory& territory_;
    Header next_header_;
    TickNumber last_tick_;
    Dice dice_;
    Atlas atlas_;
    Controls controls_;
    std::vector<Spot> starts_; ///< Each at its end.
    std::vector<std::uint64_t>
        charted_; ///< The seeds whose places are noted. All would spread the search too thin.
    std::uint64_t plans_ = 0;
    TickNumber surveyed_ = 0;
};

} // namespace tickreel::hunt
