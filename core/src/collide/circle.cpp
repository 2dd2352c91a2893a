#include <tickreel/collide/circle.hpp>

namespace tickreel {
namespace {

std::int64_t raw_reach(const Circle& a, const Circle& b) { return a.radius.wide() + b.radius.wide(); }

std::uint64_t raw_reach_squared(const Circle& a, const Circle& b) {
    const auto reach = static_cast<std::uint64_t>(raw_reach(a, b));
    return reach * reach;
}

} // namespace

bool touches(const Circle& a, const Circle& b) {
    return raw_distance_squared(a.centre, b.centre) <= raw_reach_squared(a, b);
}

bool overlaps(const Circle& a, const Circle& b) {
    return raw_distance_squared(a.centre, b.centre) < raw_reach_squared(a, b);
}

std::optional<Contact> contact(const Circle& a, const Circle& b) {
    if (!touches(a, b)) return std::nullopt;
    // The root rounds down, so even the slightest overlap has a positive depth.
    const std::int64_t apart = integer_sqrt(raw_distance_squared(a.centre, b.centre));
    const Vec2 normal = apart == 0 ? Vec2{1, 0} : direction(a.centre, b.centre);
    // Along the normal from a's centre, the overlap ends at whichever rim comes first on each side.
    const std::int64_t enters = std::max(-a.radius.wide(), apart - b.radius.wide());
    const std::int64_t leaves = std::min(a.radius.wide(), apart + b.radius.wide());
    return Contact{a.centre + normal * Fixed::from_raw((enters + leaves) / 2), normal,
                   Fixed::from_raw(raw_reach(a, b) - apart)};
}

bool blocks(const Circle& obstacle, const Circle& mover, Vec2 destination) {
    const std::uint64_t after = raw_distance_squared(destination, obstacle.centre);
    return after < raw_reach_squared(mover, obstacle) &&
           after < raw_distance_squared(mover.centre, obstacle.centre);
}

} // namespace tickreel
