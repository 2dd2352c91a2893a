#pragma once

#include <tickreel/sim/vec2.hpp>

namespace tickreel {

/// Turns from +x toward +y. It is kept in degrees because they hold right angles and whole turns exactly.
struct Angle {
    Fixed degrees;

    friend constexpr auto operator<=>(Angle, Angle) = default;
    friend constexpr Angle operator-(Angle a) { return {-a.degrees}; }
    friend constexpr Angle operator+(Angle a, Angle b) { return {a.degrees + b.degrees}; }
    friend constexpr Angle operator-(Angle a, Angle b) { return {a.degrees - b.degrees}; }

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(degrees)); }
};

/// From -180 to 180 degrees. Of a difference, it is the shorter way round.
constexpr Angle wrapped(Angle angle) {
    const Fixed part = Fixed::from_raw(angle.degrees.wide() % Fixed(360).wide());
    return {part > 180 ? part - 360 : part < -180 ? part + 360 : part};
}

constexpr Angle lerp(Angle from, Angle to, Fixed progress) {
    return {lerp(from.degrees, to.degrees, progress)};
}

// Each of these is within one step of the true value, and exact at multiples of 90 degrees.
Fixed sin(Angle angle);
Fixed cos(Angle angle);
/// The unit vector (cos, sin).
Vec2 direction(Angle angle);
/// From -180 to 180 degrees; 0 for the origin.
Angle atan2(Fixed y, Fixed x);

Vec2 rotated(Vec2 v, Angle angle);

} // namespace tickreel
