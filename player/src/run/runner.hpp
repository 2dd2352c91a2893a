#pragma once

#include "run/scratch.hpp"
#include <atomic>
#include <tickreel/recorder/simulation.hpp>

namespace tickreel {

/// How far a game in another process has come. It lives in memory that the two share.
struct Pulse {
    std::atomic<TickNumber> tick = 0;
    std::atomic<bool> in_game = false;

    /// An `on_wait` that keeps `tick` at what the request's reel has come to.
    std::function<void()> following(const Request& request);
};

/// Turns a request into ticks: with a game that is linked in or, given a command, with a child.
class Runner {
public:
    Runner(const Program& program, std::vector<std::string> command, double timeout)
        : program_(program), command_(std::move(command)), timeout_(timeout) {}

    [[nodiscard]] const Program& program() const { return program_; }
    [[nodiscard]] bool is_child() const { return !command_.empty(); }
    [[nodiscard]] double timeout() const { return timeout_; }
    [[nodiscard]] Runner with_timeout(double timeout) const { return {program_, command_, timeout}; }

    /// Writes the request's reel from another process. If the game crashes or hangs, the reel is closed and
    /// says so. Throws `Error` for any other trouble, and may leave an unfinished reel. `on_wait` is called
    /// several times a second meanwhile.
    void record(Request request, const Scratch& scratch, const std::function<void()>& on_wait = {}) const;

    /// The request's ticks. A linked game runs in this process, and nothing is encoded.
    std::unique_ptr<TickSource> replay(Request request, const Scratch& scratch, Pulse& pulse) const;
    /// The same from another process, whatever the game, with every state up to a crash.
    std::unique_ptr<TickSource> replay_child(Request request, const Scratch& scratch,
                                             Pulse* pulse = nullptr) const;

private:
    int start_child(const Request& request, const Options& environment) const;

    const Program& program_;
    std::vector<std::string> command_;
    double timeout_;
};

} // namespace tickreel
