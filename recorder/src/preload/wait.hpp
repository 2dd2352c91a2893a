#pragma once

#include "preload/clock.hpp"

namespace tickreel::preload {

/// One of the game thread's waits for a lock, a semaphore or the like. Its deadline is by the game's clock,
/// which the kernel knows nothing of, and a timer that would end it rings only when that clock moves.
struct Wait {
    const void* object = nullptr;
    std::optional<Nanos> deadline; ///< As `Clock::now`.
    /// The real wait, until a time of the real CLOCK_MONOTONIC, or for ever if that is null. Gives 0 or an
    /// errno.
    std::function<int(const timespec*)> block;
    /// Lets the game's time pass, and so its timers ring.
    std::function<void(Nanos)> pass = pass_time;

    /// What `block` gave last. After ETIMEDOUT the game's clock has reached the deadline.
    [[nodiscard]] int run() const;

    static void pass_time(Nanos length);
};

/// A time that the game worked out from one of its clocks, as `Clock::now`. None if it is null, or means
/// never.
std::optional<Nanos> deadline_of(clockid_t clock, const timespec* time);

} // namespace tickreel::preload
