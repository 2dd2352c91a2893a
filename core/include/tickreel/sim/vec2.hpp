#pragma once

#include <cereal/cereal.hpp>
#include <tickreel/sim/fixed.hpp>

namespace tickreel {

struct Vec2 {
    Fixed x, y;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator-(Vec2 v) { return {-v.x, -v.y}; }
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, Fixed factor) { return {v.x * factor, v.y * factor}; }
    friend constexpr Vec2 operator*(Fixed factor, Vec2 v) { return v * factor; }
    friend constexpr Vec2 operator/(Vec2 v, Fixed divisor) { return {v.x / divisor, v.y / divisor}; }

    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(Fixed factor) { return *this = *this * factor; }
    constexpr Vec2& operator/=(Fixed divisor) { return *this = *this / divisor; }

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(y)); }
};

constexpr Vec2 lerp(Vec2 from, Vec2 to, Fixed progress) {
    return {lerp(from.x, to.x, progress), lerp(from.y, to.y, progress)};
}

/// In raw steps squared, which makes it exact, for comparing distances. It saturates only past the longest
/// span of one axis.
constexpr std::uint64_t raw_distance_squared(Vec2 a, Vec2 b) {
    const auto dx = static_cast<std::uint64_t>(a.x.wide() - b.x.wide());
    const auto dy = static_cast<std::uint64_t>(a.y.wide() - b.y.wide());
    const std::uint64_t sum = dx * dx + dy * dy;
    return sum < dx * dx ? std::numeric_limits<std::uint64_t>::max() : sum;
}

// Only the result is rounded and saturated, never a product on the way to it.
Fixed dot(Vec2 a, Vec2 b);
Fixed cross(Vec2 a, Vec2 b);
Fixed distance(Vec2 a, Vec2 b);
Fixed length(Vec2 v);

/// The unit vector that points from one to the other, or zero if they are the same point.
Vec2 direction(Vec2 from, Vec2 to);
Vec2 normalized(Vec2 v);

} // namespace tickreel
