#pragma once

#include <array>
#include <tickreel/collide/collider.hpp>

namespace tickreel {

/// Along one axis, the raw offsets by which the first core could move and meet the second. Up to 33 bits
/// each.
struct Interval {
    std::int64_t least, most;

    /// The shortest of them.
    [[nodiscard]] constexpr std::int64_t gap() const {
        return std::max(least, std::min<std::int64_t>(0, most));
    }
    /// How far the cores must move to part. Negative if they are apart.
    [[nodiscard]] constexpr std::int64_t depth() const { return std::min(-least, most); }
};

/// For x and for y. With these, any two shapes are a point at the origin and a box with round corners.
using Meeting = std::array<Interval, 2>;

constexpr Meeting meeting(const Box& a, const Box& b) {
    return {{{b.min.x.wide() - a.max.x.wide(), b.max.x.wide() - a.min.x.wide()},
             {b.min.y.wide() - a.max.y.wide(), b.max.y.wide() - a.min.y.wide()}}};
}

/// The point of `core` that is nearest to `other`, or the middle one if there are many.
constexpr Vec2 facing_point(const Box& core, const Box& other) {
    const Vec2 least = nearest_point(core, other.min), most = nearest_point(core, other.max);
    return {Fixed::from_raw((least.x.wide() + most.x.wide()) / 2),
            Fixed::from_raw((least.y.wide() + most.y.wide()) / 2)};
}

} // namespace tickreel
