#pragma once

#include "run/runner.hpp"
#include <span>
#include <tickreel/player/verdict.hpp>

namespace tickreel {

/// What a worker has for judging one reel.
struct Job {
    std::filesystem::path reel;
    const Scratch& scratch;
    Pulse& pulse;
    Verdict& verdict;
    /// Sends the verdict so far to the parent, where it outlives a crash.
    std::function<void()> publish;
};

struct PoolSettings {
    std::size_t jobs = 1;
    double timeout = 0;
    /// Told several times a second which reel is due next, and the tick of its game.
    std::function<void(std::size_t index, TickNumber tick)> on_progress;
};

/// Judges each reel in a process of its own, so that a game that crashes, hangs or keeps globals fails that
/// reel alone. `done` is given the verdicts in the reels' order. An `Error` from `work` becomes the
/// verdict's.
void judge_each(std::span<const std::filesystem::path> reels, const PoolSettings& settings,
                const std::function<void(Job&)>& work, const std::function<void(Verdict)>& done);

} // namespace tickreel
