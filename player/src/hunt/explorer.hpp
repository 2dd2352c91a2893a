#pragma once

#include "hunt/planner.hpp"
#include "hunt/shrinker.hpp"

namespace tickreel::hunt {

struct ExploreSettings {
    Territory territory;
    std::optional<std::uint64_t> runs;
    std::optional<double> seconds;
    bool stop_at_first = false;
    std::size_t jobs = 1;
};

struct Exploration {
    std::string game;
    std::uint64_t runs = 0;
    TickNumber ticks = 0;   ///< Those that were new, not those replayed to get there.
    std::size_t states = 0; ///< The distinct events, values and places.
    double seconds = 0;
    std::vector<Finding> findings;
    std::map<std::string, Failure> unconfirmed; ///< By identity: seen, but not in a replay from tick 0.
    bool interrupted = false;
};

struct ExploreListener {
    /// Called every so often, with the play that is being shrunk if there is one.
    std::function<void(const Exploration&, const Play*)> progress;
    /// The finding's reel is temporary: this is to put it in its place.
    std::function<void(Finding&)> found;
};

/// Searches until the runs or the seconds are used up, or until Ctrl-C. Without a limit of time, the result
/// depends on the settings alone, and not on `jobs`.
Exploration explore(const Stage& stage, const ExploreSettings& settings, const ExploreListener& listener);

} // namespace tickreel::hunt
