#include <bit>
#include <cstdlib>
#include <tickreel/sim/vec2.hpp>

namespace tickreel {

Fixed dot(Vec2 a, Vec2 b) {
    const std::int64_t along_x = a.x.wide() * b.x.wide();
    const std::int64_t along_y = a.y.wide() * b.y.wide();
    if (along_x > 0 && along_y > std::numeric_limits<std::int64_t>::max() - along_x) return Fixed::highest();
    return Fixed::from_raw((along_x + along_y) / Fixed::scale);
}

Fixed cross(Vec2 a, Vec2 b) {
    return Fixed::from_raw((a.x.wide() * b.y.wide() - a.y.wide() * b.x.wide()) / Fixed::scale);
}

Fixed distance(Vec2 a, Vec2 b) { return Fixed::from_raw(integer_sqrt(raw_distance_squared(a, b))); }

Fixed length(Vec2 v) { return distance({}, v); }

Vec2 direction(Vec2 from, Vec2 to) {
    if (from == to) return {};
    const std::int64_t dx = to.x.wide() - from.x.wide();
    const std::int64_t dy = to.y.wide() - from.y.wide();

    // Brought to 30 bits, a tiny vector has a precise length and a huge one has a length that fits.
    const auto longest = static_cast<std::uint64_t>(std::max(std::abs(dx), std::abs(dy)));
    const std::int64_t gain = std::int64_t{1} << (32 - std::bit_width(longest));
    const std::int64_t x = dx * gain / 4;
    const std::int64_t y = dy * gain / 4;
    const std::int64_t size = integer_sqrt(x * x + y * y);
    return {Fixed::from_raw(x * Fixed::scale / size), Fixed::from_raw(y * Fixed::scale / size)};
}

Vec2 normalized(Vec2 v) { return direction({}, v); }

} // namespace tickreel
