#include <tickreel/collide/sweep.hpp>

namespace tickreel {
namespace {

/// Enough to meet a wall, follow it round a bend and come to rest in a corner.
constexpr int most_legs = 4;

std::optional<Hit> first_block(const Collider& mover, Vec2 motion, std::span<const Collider> obstacles) {
    std::optional<Hit> first;
    for (const Collider& obstacle : obstacles)
        if (const auto hit = sweep(mover, motion, obstacle);
            hit && hit->blocks && (!first || sooner(*hit, *first)))
            first = hit;
    return first;
}

/// A hit's travel is rounded clear of its own obstacle, which may be a step into a second one.
Vec2 clear_part(const Collider& mover, Vec2 travel, std::span<const Collider> obstacles) {
    const auto enters = [&](const Collider& obstacle) {
        return overlaps(mover.moved(travel), obstacle) && !overlaps(mover, obstacle);
    };
    while (std::ranges::any_of(obstacles, enters)) travel /= 2;
    return travel;
}

Vec2 along_surface(Vec2 motion, Vec2 normal) {
    const Vec2 tangent{-normal.y, normal.x};
    const Fixed speed = dot(motion, tangent);
    if (speed == 0 || normal.x == 0 || normal.y == 0) return tangent * speed;
    // A slanting normal is rounded, so its tangent might lead in. Lean out by more than the error.
    return tangent * speed - normal * (abs(speed) / 1024 + Fixed::from_raw(4));
}

} // namespace

Box slide_bounds(const Collider& mover, Vec2 motion) {
    return bounds(mover).grown(abs(motion.x) + abs(motion.y) + 1);
}

Slide slide(const Collider& mover, Vec2 motion, std::span<const Collider> obstacles) {
    Slide result;
    Vec2 rest = motion;
    for (int leg = 0; leg < most_legs; ++leg) {
        // Turning back against the motion would make a body tremble in a corner.
        if (rest.x.wide() * motion.x.wide() <= -rest.y.wide() * motion.y.wide()) break;

        const Collider here = mover.moved(result.travel);
        const std::optional<Hit> hit = first_block(here, rest, obstacles);
        const Vec2 travel = hit ? clear_part(here, hit->travel, obstacles) : rest;
        result.travel += travel;
        if (!hit) break;
        if (!result.hit) result.hit = hit;
        rest = along_surface(rest - travel, hit->normal);
    }
    return result;
}

} // namespace tickreel
