#pragma once

#include <optional>
#include <tickreel/collide/box.hpp>

namespace tickreel {

/// Its radius must not be negative.
struct Circle {
    Vec2 centre;
    Fixed radius;

    friend constexpr bool operator==(const Circle&, const Circle&) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(centre), CEREAL_NVP(radius)); }
};

struct Contact {
    Vec2 point;  ///< In the middle of the overlap.
    Vec2 normal; ///< A unit vector from the first shape toward the second.
    Fixed depth; ///< Positive exactly when they overlap.

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(point), CEREAL_NVP(normal), CEREAL_NVP(depth));
    }
};

constexpr Box bounds(const Circle& circle) { return Box{circle.centre, circle.centre}.grown(circle.radius); }

// These two are exact over the whole range of `Fixed`.
bool touches(const Circle& a, const Circle& b);
bool overlaps(const Circle& a, const Circle& b);

/// Nothing unless they touch. Circles with one centre part along +x.
std::optional<Contact> contact(const Circle& a, const Circle& b);

/// Whether `mover` would overlap `obstacle` at `destination`, and more deeply than it does now. So a body can
/// always leave an overlap. Only the destination is tested: keep a step shorter than the radii.
bool blocks(const Circle& obstacle, const Circle& mover, Vec2 destination);

} // namespace tickreel
