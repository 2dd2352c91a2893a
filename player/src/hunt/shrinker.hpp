#pragma once

#include "hunt/stage.hpp"

namespace tickreel::hunt {

struct Finding {
    Failure failure;
    Play play;           ///< As it was recorded.
    bool minimal = true; ///< False if the shrinking was stopped.
    std::size_t trials = 0;
    std::filesystem::path reel;
};

struct ShrinkSettings {
    std::size_t jobs = 1;
    /// Is shown the best so far every so often. If it returns false, that is taken as the result.
    std::function<bool(const Play&)> go_on;
};

/// Cuts a play down while it shows `target` and no failure that it did not show before, and records the
/// result as `reel`. Every trial starts from tick 0 in a fresh process. Gives nothing if the recording does
/// not show `target`.
std::optional<Finding> shrink(const Stage& stage, Play play, const Outcome& outcome, const Failure& target,
                              const ShrinkSettings& settings, const std::filesystem::path& reel);

} // namespace tickreel::hunt
