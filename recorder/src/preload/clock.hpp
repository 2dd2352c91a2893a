#pragma once

#include "session/recording.hpp"
#include <chrono>

namespace tickreel::preload {

using Nanos = std::chrono::nanoseconds;

/// The game's time. It moves only when the game sleeps, ends a tick or spins on it, so the number of times
/// that it is read does not matter. While a person plays, each tick brings it up to the real time.
class Clock {
public:
    /// Returns the time until it is due again, or zero.
    using Alarm = std::function<Nanos()>;

    explicit Clock(Recording& recording) : recording_(recording) {}

    /// Since the process began.
    [[nodiscard]] Nanos now() const { return now_; }
    [[nodiscard]] std::uint32_t milliseconds() const {
        return static_cast<std::uint32_t>(now_.count() / 1000000);
    }

    /// `now`, for a game that may be waiting for it to change.
    Nanos read();
    void sleep(Nanos length);
    /// Makes the last tick as long as the new tick's `dt` says, if its sleeps have not.
    void begin_tick();

    /// Alarms ring on the game's thread, as the clock passes them. The id is never 0.
    int set_alarm(Nanos delay, Alarm alarm);
    bool cancel(int id);

private:
    struct Pending {
        Nanos due;
        Alarm ring;
    };

    void advance_to(Nanos time);
    void move_to(Nanos time);

    Recording& recording_;
    Nanos now_{}, tick_start_{};
    std::chrono::steady_clock::time_point real_start_ = std::chrono::steady_clock::now();
    std::uint64_t reads_ = 0;
    std::map<int, Pending> alarms_;
    int last_id_ = 0;
    bool ringing_ = false;
};

} // namespace tickreel::preload
