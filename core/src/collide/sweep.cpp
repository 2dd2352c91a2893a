// Every sweep is a ray from the origin against a box with round corners: see `Meeting`. All of it is in raw
// steps.

#include "cores.hpp"
#include "exact.hpp"
#include <tickreel/collide/sweep.hpp>

namespace tickreel {
namespace {

using Raw = std::array<std::int64_t, 2>;

Vec2 from_raw(Raw v) { return {Fixed::from_raw(v[0]), Fixed::from_raw(v[1])}; }
std::uint64_t square(std::int64_t number) { return magnitude(number) * magnitude(number); }

/// Whether shapes that touch go deeper as the ray sets out. They are convex, so if not then, never.
bool deepens(const Meeting& box, Raw ray) {
    const Raw gap{box[0].gap(), box[1].gap()};
    if (gap != Raw{}) return gap[0] * ray[0] > -gap[1] * ray[1];

    const std::int64_t depth = std::min(box[0].depth(), box[1].depth());
    const auto leaves = [&](int axis) {
        return (-box[axis].least == depth && ray[axis] <= 0) || (box[axis].most == depth && ray[axis] >= 0);
    };
    return !leaves(0) && !leaves(1);
}

/// The flat side that faces the ray along `axis`. The hit has no point yet.
std::optional<Hit> hit_face(const Meeting& box, std::int64_t radius, Raw ray, int axis) {
    const std::int64_t speed = std::abs(ray[axis]), drift = ray[1 - axis];
    const std::int64_t gap = (ray[axis] > 0 ? box[axis].least : -box[axis].most) - radius;
    if (speed == 0 || gap < 0 || gap > speed) return std::nullopt;

    // Multiplied by the speed, places along the face are whole numbers.
    const std::int64_t place = drift * gap, first = box[1 - axis].least * speed,
                       last = box[1 - axis].most * speed;
    if (place < first || place > last) return std::nullopt;

    const std::int64_t sign = ray[axis] > 0 ? 1 : -1;
    Raw travel{}, normal{};
    travel[axis] = sign * gap;
    travel[1 - axis] = place / speed;
    normal[axis] = sign * Fixed::scale;
    const bool enters = radius > 0 || (box[axis].least < box[axis].most && (place > first || drift > 0) &&
                                       (place < last || drift < 0));
    return Hit{.travel = from_raw(travel), .normal = from_raw(normal), .blocks = enters && gap < speed};
}

struct Arrival {
    std::uint64_t time; ///< Out of the ray's length squared, and never late.
    bool enters;
};

/// At a circle that the origin is outside of.
std::optional<Arrival> reach_circle(Raw centre, std::int64_t radius, Raw ray) {
    if (centre[0] * ray[0] <= -centre[1] * ray[1]) return std::nullopt;
    const std::uint64_t nearest_time = difference(centre[0] * ray[0], -centre[1] * ray[1]);
    const std::uint64_t aside = difference(centre[0] * ray[1], centre[1] * ray[0]);
    const std::uint64_t end_time = square(ray[0]) + square(ray[1]);

    const Unsigned128 allowed = product(square(radius), end_time), missed_by = product(aside, aside);
    if (missed_by > allowed) return std::nullopt;
    // The ray is inside for the root of this on each side of its nearest approach.
    const Unsigned128 chord = allowed - missed_by;
    const std::uint64_t short_by = nearest_time - std::min(nearest_time, end_time);
    const auto order = chord <=> product(short_by, short_by);
    if (order < 0) return std::nullopt;
    return Arrival{nearest_time - std::min(nearest_time, root_rounded_up(chord)), order > 0};
}

/// `length * time / end_time`, rounded away from `corner` so that it cannot end in an overlap.
std::int64_t part_of(std::int64_t length, std::uint64_t time, std::uint64_t end_time, std::int64_t corner) {
    const Unsigned128 exact = product(magnitude(length), time);
    const std::uint64_t steps = greatest(32, [&](std::uint64_t n) { return product(n, end_time) <= exact; });
    const std::int64_t sign = length < 0 ? -1 : 1;
    const auto whole = static_cast<std::int64_t>(steps);
    const bool past_corner = whole >= sign * corner && product(steps, end_time) != exact;
    return sign * (past_corner ? whole + 1 : whole);
}

/// The hit has no point or normal yet.
std::optional<Hit> hit_corner(const Meeting& box, std::int64_t radius, Raw ray) {
    std::optional<Arrival> first;
    Raw corner{};
    bool enters = false;
    const auto try_corner = [&](Raw centre) {
        const auto arrival = reach_circle(centre, radius, ray);
        if (!arrival) return;
        enters = enters || arrival->enters;
        if (first && first->time <= arrival->time) return;
        first = arrival;
        corner = centre;
    };
    try_corner({box[0].least, box[1].least});
    if (box[0].least != box[0].most || box[1].least != box[1].most) {
        try_corner({box[0].most, box[1].least});
        try_corner({box[0].least, box[1].most});
        try_corner({box[0].most, box[1].most});
    }
    if (!first) return std::nullopt;

    const std::uint64_t end_time = square(ray[0]) + square(ray[1]);
    return Hit{.travel = from_raw({part_of(ray[0], first->time, end_time, corner[0]),
                                   part_of(ray[1], first->time, end_time, corner[1])}),
               .blocks = enters};
}

} // namespace

bool sooner(const Hit& a, const Hit& b) {
    // A box that meets a corner exactly is given a normal along x, so one along y is surely a face's.
    const auto rank = [](const Hit& hit) {
        return std::pair(std::abs(hit.travel.x.wide()) + std::abs(hit.travel.y.wide()),
                         hit.normal.x == 0 ? 0 : (hit.normal.y == 0 ? 1 : 2));
    };
    return rank(a) < rank(b);
}

std::optional<Hit> sweep(const Collider& mover, Vec2 motion, const Collider& obstacle) {
    const Meeting box = meeting(mover.core, obstacle.core);
    const std::int64_t radius = mover.radius.wide() + obstacle.radius.wide();
    const Raw ray{motion.x.wide(), motion.y.wide()};
    for (const int axis : {0, 1})
        if (box[axis].least - radius > std::max<std::int64_t>(ray[axis], 0) ||
            box[axis].most + radius < std::min<std::int64_t>(ray[axis], 0))
            return std::nullopt;

    if (const auto now = contact(mover, obstacle)) return Hit{{}, now->point, now->normal, deepens(box, ray)};

    std::optional<Hit> hit = hit_face(box, radius, ray, 0);
    if (!hit) hit = hit_face(box, radius, ray, 1);
    if (!hit && radius > 0) hit = hit_corner(box, radius, ray);
    if (!hit) return std::nullopt;

    const Box core = mover.moved(hit->travel).core;
    const Vec2 facing = facing_point(obstacle.core, core);
    if (hit->normal == Vec2{}) hit->normal = direction(facing_point(core, obstacle.core), facing);
    hit->point = facing - hit->normal * obstacle.radius;
    return hit;
}

} // namespace tickreel
