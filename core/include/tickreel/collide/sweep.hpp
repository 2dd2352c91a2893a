#pragma once

#include <span>
#include <tickreel/collide/collider.hpp>

namespace tickreel {

/// Where a moving shape first touches another.
struct Hit {
    Vec2 travel; ///< The part of the motion that comes before. It never ends in a new overlap.
    Vec2 point;  ///< On the obstacle.
    Vec2 normal; ///< A unit vector from the mover toward the obstacle.
    /// The rest of the motion would push into the obstacle. Not so for one that grazes it, leaves it, or ends
    /// just as they touch.
    bool blocks = false;

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(travel), CEREAL_NVP(point), CEREAL_NVP(normal), CEREAL_NVP(blocks));
    }
};

/// Orders the hits of one motion. Of two at once, a face comes before a corner.
bool sooner(const Hit& a, const Hit& b);

/// Nothing unless they touch somewhere on the way, ends included. Whether they do is exact at any speed.
/// If both shapes move, pass the difference of their motions.
std::optional<Hit> sweep(const Collider& mover, Vec2 motion, const Collider& obstacle);

inline std::optional<Hit> raycast(Vec2 from, Vec2 ray, const Collider& obstacle) {
    return sweep(Circle{from, 0}, ray, obstacle);
}

/// What to ask a broad phase for before a `sweep`.
constexpr Box swept_bounds(const Collider& mover, Vec2 motion) {
    const Box start = bounds(mover);
    return {start.min + Vec2{std::min<Fixed>(motion.x, 0), std::min<Fixed>(motion.y, 0)},
            start.max + Vec2{std::max<Fixed>(motion.x, 0), std::max<Fixed>(motion.y, 0)}};
}

/// What to ask a broad phase for before a `slide`, which can turn aside.
Box slide_bounds(const Collider& mover, Vec2 motion);

struct Slide {
    Vec2 travel;
    std::optional<Hit> hit; ///< The first that blocked it.
};

/// Moves as far as it can and spends the rest of the motion along what it met. It never makes an overlap, and
/// can always leave one.
Slide slide(const Collider& mover, Vec2 motion, std::span<const Collider> obstacles);

} // namespace tickreel
