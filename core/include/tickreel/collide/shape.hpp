#pragma once

#include <tickreel/collide/circle.hpp>

namespace tickreel {

/// A circle or a box. Both are all that lies within `radius` of `core`, so one test serves every pairing.
struct Shape {
    Box core;
    Fixed radius;

    constexpr Shape() = default;
    constexpr Shape(const Box& box) : core(box) {}
    constexpr Shape(const Circle& circle) : core{circle.centre, circle.centre}, radius(circle.radius) {}

    [[nodiscard]] constexpr Shape moved(Vec2 offset) const {
        Shape shape = *this;
        shape.core = {core.min + offset, core.max + offset};
        return shape;
    }

    friend constexpr bool operator==(const Shape&, const Shape&) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(core), CEREAL_NVP(radius)); }
};

constexpr Box bounds(const Shape& shape) { return shape.core.grown(shape.radius); }

// These two are exact over the whole range of `Fixed`.
bool touches(const Shape& a, const Shape& b);
bool overlaps(const Shape& a, const Shape& b);

/// Nothing unless they touch. Moving `b` by the depth along the normal is the shortest way to part them; of
/// equally short ways the order is +x, -x, +y, -y.
std::optional<Contact> contact(const Shape& a, const Shape& b);

} // namespace tickreel
