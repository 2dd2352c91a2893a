#pragma once

#include "session/recording.hpp"
#include <algorithm>
#include <chrono>
#include <ctime>

namespace tickreel::preload {

using Nanos = std::chrono::nanoseconds;

/// Games write "never" as the largest time, which is cut to one that can be added to.
inline Nanos length_of(const timespec& time) {
    constexpr std::int64_t most = 8'000'000'000;
    return std::chrono::seconds(std::clamp<std::int64_t>(time.tv_sec, -most, most)) + Nanos(time.tv_nsec);
}

inline timespec timespec_of(Nanos time) {
    const auto whole = std::chrono::floor<std::chrono::seconds>(time);
    return {whole.count(), (time - whole).count()};
}

/// The game's time. It moves only when the game sleeps, ends a tick or spins on it, so the number of times
/// that it is read does not matter. While a person plays, each tick brings it up to the real time.
class Clock {
public:
    /// Returns the time until it is due again, or zero.
    using Alarm = std::function<Nanos()>;

    Clock(Recording& recording, std::function<void()> before_sleep)
        : recording_(recording), before_sleep_(std::move(before_sleep)) {}

    /// What one of libc's clocks read when the process began.
    Nanos origin_of(clockid_t clock);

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
    /// When a sleep would next ring one.
    [[nodiscard]] std::optional<Nanos> next_alarm() const;

    /// Then sleeps take no real time, even while a person plays.
    bool hurries = false;

private:
    struct Pending {
        Nanos due;
        Alarm ring;
    };

    void advance_to(Nanos time);
    void move_to(Nanos time);

    Recording& recording_;
    std::function<void()> before_sleep_;
    std::optional<std::chrono::seconds> date_;
    Nanos now_{}, tick_start_{};
    std::chrono::steady_clock::time_point real_start_ = std::chrono::steady_clock::now();
    std::uint64_t reads_ = 0;
    std::map<int, Pending> alarms_;
    int last_id_ = 0;
    bool ringing_ = false;
};

} // namespace tickreel::preload
