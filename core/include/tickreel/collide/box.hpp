#pragma once

#include <tickreel/sim/vec2.hpp>

namespace tickreel {

/// An upright rectangle, edges included.
struct Box {
    Vec2 min, max;

    [[nodiscard]] constexpr Vec2 size() const { return max - min; }
    /// A negative margin shrinks it.
    [[nodiscard]] constexpr Box grown(Fixed margin) const {
        return {min - Vec2{margin, margin}, max + Vec2{margin, margin}};
    }

    friend constexpr bool operator==(const Box&, const Box&) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(min), CEREAL_NVP(max)); }
};

constexpr bool touches(const Box& a, const Box& b) {
    // Without short circuits: in a broad phase no branch here could be predicted.
    return static_cast<bool>(int{a.min.x <= b.max.x} & int{b.min.x <= a.max.x} & int{a.min.y <= b.max.y} &
                             int{b.min.y <= a.max.y});
}

constexpr bool contains(const Box& outer, const Box& inner) {
    return outer.min.x <= inner.min.x && inner.max.x <= outer.max.x && outer.min.y <= inner.min.y &&
           inner.max.y <= outer.max.y;
}

constexpr Vec2 nearest_point(const Box& box, Vec2 point) {
    return {std::max(box.min.x, std::min(point.x, box.max.x)),
            std::max(box.min.y, std::min(point.y, box.max.y))};
}

} // namespace tickreel
