#include <array>
#include <tickreel/sim/angle.hpp>
#include <tickreel/sim/ease.hpp>

namespace tickreel {
namespace {

Fixed quad(Fixed t) { return t * t; }
Fixed cubic(Fixed t) { return quad(t) * t; }
Fixed quart(Fixed t) { return cubic(t) * t; }
Fixed quint(Fixed t) { return quart(t) * t; }
Fixed sine(Fixed t) { return 1 - cos(Angle{90 * t}); }
Fixed circ(Fixed t) { return 1 - sqrt(1 - t) * sqrt(1 + t); }
Fixed back(Fixed t) { return t * t * (t + Fixed::from_double(1.70158) * (t - 1)); }

/// 2^(10t - 10), with a parabola for the powers between whole ones.
Fixed expo(Fixed t) {
    const int whole = (10 * t).floor();
    const Fixed part = 10 * t - whole;
    const Fixed power = 1 + part * lerp(Fixed::from_double(0.6602), 1, part);
    return power / (1 << (10 - whole));
}

Fixed elastic(Fixed t) { return expo(t) * cos(Angle{1200 * (1 - t)}); }

/// Arcs of one parabola, each half as wide as the next, with 11/4 of the last one's half-width in all.
Fixed bounce(Fixed t) {
    Fixed half_width = 1;
    Fixed past_peak = (1 - t) * 11 / 4;
    while (past_peak > half_width) {
        past_peak -= half_width * 3 / 2;
        half_width /= 2;
    }
    return quad(half_width) - quad(past_peak);
}

/// The `in` curves, in the order of `Ease`. The other two of each row are reflections.
constexpr std::array curves{quad, cubic, quart, quint, sine, circ, expo, back, elastic, bounce};
static_assert(3 * curves.size() == static_cast<std::size_t>(Ease::bounce_in_out));

} // namespace

Fixed eased(Ease ease, Fixed progress) {
    if (progress <= 0) return 0;
    if (progress >= 1) return 1;
    if (ease == Ease::linear || ease > Ease::bounce_in_out) return progress;

    const int index = static_cast<int>(ease) - 1;
    const auto curve = curves[index / 3];
    switch (index % 3) {
    case 0: return curve(progress);
    case 1: return 1 - curve(1 - progress);
    default: return 2 * progress < 1 ? curve(2 * progress) / 2 : 1 - curve(2 - 2 * progress) / 2;
    }
}

} // namespace tickreel
