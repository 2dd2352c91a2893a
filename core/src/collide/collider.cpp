#include "cores.hpp"

namespace tickreel {
namespace {

/// Unless the cores meet, `shape` acts on `other` as this circle does.
Circle facing_circle(const Collider& shape, const Collider& other) {
    return {facing_point(shape.core, other.core), shape.radius};
}

} // namespace

bool touches(const Collider& a, const Collider& b) {
    return touches(facing_circle(a, b), facing_circle(b, a));
}

bool overlaps(const Collider& a, const Collider& b) {
    const auto [x, y] = meeting(a.core, b.core);
    return (x.depth() > 0 && y.depth() > 0) || overlaps(facing_circle(a, b), facing_circle(b, a));
}

std::optional<Contact> contact(const Collider& a, const Collider& b) {
    if (!touches(a.core, b.core)) return contact(facing_circle(a, b), facing_circle(b, a));

    const auto [x, y] = meeting(a.core, b.core);
    const bool along_x = x.depth() <= y.depth();
    const Interval way_out = along_x ? x : y;
    const int sign = -way_out.least <= way_out.most ? 1 : -1;
    return Contact{facing_point(a.core, b.core), along_x ? Vec2{sign, 0} : Vec2{0, sign},
                   Fixed::from_raw(way_out.depth() + a.radius.wide() + b.radius.wide())};
}

} // namespace tickreel
