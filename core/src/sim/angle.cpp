#include <array>
#include <cstdlib>
#include <tickreel/sim/angle.hpp>

namespace tickreel {
namespace {

constexpr int angle_bits = 24;
constexpr int length_bits = 30;

/// atan(2^-i) in degrees, with `angle_bits` of fraction.
constexpr std::array<std::int32_t, 24> arctangents{
    754974720, 445687602, 235489088, 119537938, 60000934, 30029717, 15018523, 7509720,
    3754917,   1877466,   938734,    469367,    234684,   117342,   58671,    29335,
    14668,     7334,      3667,      1833,      917,      458,      229,      115};

/// Every turn lengthens the vector. This one comes out of them all with length 1.
constexpr std::int64_t shrunk_unit = 652032874;

/// CORDIC: a vector is turned by ever smaller angles, each of which needs only shifts and sums.
struct Rotor {
    std::int64_t x, y;
    std::int64_t angle = 0;

    template <class Predicate> void turn(Predicate falls_short) {
        for (std::size_t i = 0; i < arctangents.size(); ++i) {
            const std::int64_t way = falls_short(*this) ? 1 : -1;
            *this = {x - way * (y >> i), y + way * (x >> i), angle + way * arctangents[i]};
        }
    }
};

Fixed rounded(std::int64_t value, int bits) {
    return Fixed::from_raw(((value >> (bits - Fixed::fraction_bits - 1)) + 1) >> 1);
}

} // namespace

Vec2 direction(Angle angle) {
    constexpr std::int64_t quarter = Fixed(90).wide();
    constexpr std::int64_t whole = 4 * quarter;
    const std::int64_t wrapped = (angle.degrees.wide() % whole + whole) % whole;
    const std::int64_t goal = (wrapped % quarter) << (angle_bits - Fixed::fraction_bits);

    Rotor rotor{shrunk_unit, 0};
    rotor.turn([goal](const Rotor& now) { return now.angle < goal; });
    Vec2 unit{rounded(rotor.x, length_bits), rounded(rotor.y, length_bits)};
    for (std::int64_t quarters = wrapped / quarter; quarters > 0; --quarters) unit = {-unit.y, unit.x};
    return unit;
}

Fixed sin(Angle angle) { return direction(angle).y; }

Fixed cos(Angle angle) { return direction(angle).x; }

Angle atan2(Fixed y, Fixed x) {
    if (x == 0 && y == 0) return {};
    Rotor rotor{std::abs(x.wide()) << length_bits, std::abs(y.wide()) << length_bits};
    rotor.turn([](const Rotor& now) { return now.y < 0; });
    const Fixed acute = rounded(-rotor.angle, angle_bits);
    const Fixed degrees = x < 0 ? 180 - acute : acute;
    return {y < 0 ? -degrees : degrees};
}

Vec2 rotated(Vec2 v, Angle angle) {
    const Vec2 unit = direction(angle);
    return {dot(v, {unit.x, -unit.y}), dot(v, {unit.y, unit.x})};
}

} // namespace tickreel
