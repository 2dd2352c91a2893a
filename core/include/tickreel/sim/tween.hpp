#pragma once

#include <cereal/cereal.hpp>
#include <tickreel/sim/ease.hpp>

namespace tickreel {

template <class T>
concept Tweenable = requires(const T& value, Fixed progress) {
    { lerp(value, value, progress) } -> std::same_as<T>;
};

/// Carries a value from `from` to exactly `to` in `duration` ticks. It holds no pointer to what it moves,
/// so it can be copied and saved with its owner.
template <Tweenable T> struct Tween {
    T from{}, to{};
    std::int32_t duration = 0;
    Ease ease = Ease::linear;
    std::int32_t elapsed = 0;

    [[nodiscard]] bool running() const { return elapsed < duration; }
    /// From 0 to 1, before easing.
    [[nodiscard]] Fixed progress() const { return running() ? Fixed::ratio(elapsed, duration) : 1; }
    [[nodiscard]] T value() const { return lerp(from, to, eased(ease, progress())); }

    /// Advances one tick, and gives the new value.
    T step() {
        if (running()) ++elapsed;
        return value();
    }

    /// Comes to rest at `where`.
    void stop_at(const T& where) { *this = {where, where}; }

    friend bool operator==(const Tween&, const Tween&) = default;

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(from), CEREAL_NVP(to), CEREAL_NVP(duration), CEREAL_NVP(ease), CEREAL_NVP(elapsed));
    }
};

} // namespace tickreel
