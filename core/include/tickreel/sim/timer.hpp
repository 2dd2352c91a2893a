#pragma once

#include <algorithm>
#include <cereal/cereal.hpp>
#include <cstdint>

namespace tickreel {

/// The nearest whole number of ticks.
constexpr std::int32_t ticks_from_ms(std::int32_t milliseconds, std::int32_t tick_rate = 60) {
    const std::int64_t ticks = (std::int64_t{milliseconds} * tick_rate + 500) / 1000;
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(ticks, 0, INT32_MAX));
}

/// Counts ticks down. One that is not stepped is paused.
class Timer {
public:
    constexpr Timer() = default;
    /// Rings on its `ticks`th step, and from then on every `period` steps if it has a period.
    /// With no ticks to count, it is stopped.
    constexpr explicit Timer(std::int32_t ticks, std::int32_t period = 0) : left_(ticks), period_(period) {}

    static constexpr Timer every(std::int32_t period) { return Timer(period, period); }

    /// Whether it rings on this tick.
    constexpr bool step() {
        if (!running() || --left_ > 0) return false;
        left_ = period_;
        return true;
    }

    constexpr void stop() { left_ = 0; }

    [[nodiscard]] constexpr bool running() const { return left_ > 0; }
    [[nodiscard]] constexpr std::int32_t left() const { return std::max(left_, 0); }
    [[nodiscard]] constexpr std::int32_t period() const { return period_; }

    friend constexpr bool operator==(Timer, Timer) = default;

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("left", left_), cereal::make_nvp("period", period_));
    }

private:
    std::int32_t left_ = 0;
    std::int32_t period_ = 0;
};

} // namespace tickreel
