#include <bit>
#include <tickreel/sim/fixed.hpp>

namespace tickreel {

Fixed sqrt(Fixed number) {
    return number > 0 ? Fixed::from_raw(integer_sqrt(number.wide() * Fixed::scale)) : Fixed{};
}

std::uint32_t integer_sqrt(std::uint64_t number) {
    std::uint64_t root = 0;
    for (int bit = (static_cast<int>(std::bit_width(number)) - 1) / 2; bit >= 0; --bit) {
        const std::uint64_t trial = root | (std::uint64_t{1} << bit);
        root = trial * trial <= number ? trial : root;
    }
    return static_cast<std::uint32_t>(root);
}

} // namespace tickreel
