#pragma once

#include <tickreel/collide/circle.hpp>

namespace tickreel {

/// A circle or a box. Both are all that lies within `radius` of `core`, so one test serves every pairing.
struct Collider {
    Box core;
    Fixed radius;

    constexpr Collider() = default;
    constexpr Collider(const Box& box) : core(box) {}
    constexpr Collider(const Circle& circle) : core{circle.centre, circle.centre}, radius(circle.radius) {}

    [[nodiscard]] constexpr Collider moved(Vec2 offset) const {
        Collider shape = *this;
        shape.core = {core.min + offset, core.max + offset};
        return shape;
    }

    friend constexpr bool operator==(const Collider&, const Collider&) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(core), CEREAL_NVP(radius)); }
};

constexpr Box bounds(const Collider& shape) { return shape.core.grown(shape.radius); }

// These two are exact over the whole range of `Fixed`.
bool touches(const Collider& a, const Collider& b);
bool overlaps(const Collider& a, const Collider& b);

/// Nothing unless they touch. Moving `b` by the depth along the normal is the shortest way to part them; of
/// equally short ways the order is +x, -x, +y, -y.
std::optional<Contact> contact(const Collider& a, const Collider& b);

} // namespace tickreel
