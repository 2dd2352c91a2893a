#pragma once

#include <algorithm>
#include <bit>
#include <tickreel/state/capture.hpp>

namespace tickreel {

/// Chance for those who play a game unattended. A seed gives the same rolls everywhere.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(detail::scramble(seed)) {}

    std::uint64_t below(std::uint64_t bound) {
        return detail::scramble(state_ += 0x9E3779B97F4A7C15) % bound;
    }
    bool one_in(std::uint64_t times) { return below(times) == 0; }

    /// From 1 to `most`, with each doubling about as likely as any other.
    std::int64_t any_size(std::int64_t most) {
        const auto limit = static_cast<std::uint64_t>(most);
        const std::uint64_t least = std::uint64_t{1} << below(std::bit_width(limit));
        return static_cast<std::int64_t>(std::min(least + below(least), limit));
    }

private:
    std::uint64_t state_;
};

} // namespace tickreel
