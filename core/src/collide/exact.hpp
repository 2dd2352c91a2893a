#pragma once

// Just enough 128-bit arithmetic for swept circles. 32-bit targets have none built in.

#include <compare>
#include <cstdint>

namespace tickreel {

struct Unsigned128 {
    std::uint64_t high = 0, low = 0;

    friend constexpr auto operator<=>(Unsigned128, Unsigned128) = default;
    friend constexpr Unsigned128 operator-(Unsigned128 a, Unsigned128 b) {
        return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
    }
};

constexpr Unsigned128 product(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t half = 0xFFFFFFFF;
    const std::uint64_t lowest = (a & half) * (b & half);
    const std::uint64_t middle = (a >> 32) * (b & half) + (lowest >> 32);
    const std::uint64_t other_middle = (a & half) * (b >> 32) + (middle & half);
    return {(a >> 32) * (b >> 32) + (middle >> 32) + (other_middle >> 32), a * b};
}

/// The greatest number of that many bits that `fits`, which must hold for 0 and all up to that number.
template <class Fits> constexpr std::uint64_t greatest(int bits, Fits fits) {
    std::uint64_t number = 0;
    while (bits-- > 0)
        if (const std::uint64_t trial = number | (std::uint64_t{1} << bits); fits(trial)) number = trial;
    return number;
}

constexpr std::uint64_t root_rounded_up(Unsigned128 square) {
    if (square == Unsigned128{}) return 0;
    return greatest(64, [&](std::uint64_t root) { return product(root, root) < square; }) + 1;
}

constexpr std::uint64_t magnitude(std::int64_t number) {
    return number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
}

/// |a - b|, which always fits.
constexpr std::uint64_t difference(std::int64_t a, std::int64_t b) {
    return a < b ? static_cast<std::uint64_t>(b) - static_cast<std::uint64_t>(a)
                 : static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b);
}

} // namespace tickreel
