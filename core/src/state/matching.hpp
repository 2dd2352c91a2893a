#pragma once

#include <span>
#include <string>
#include <vector>

namespace tickreel {

/// Pairs off two lists of keys. Keys that repeat are paired in order.
struct Matching {
    static constexpr std::size_t none = ~std::size_t{0};

    Matching(std::span<const std::string> expected, std::span<const std::string> actual);

    /// The first two expected entries whose partners come the other way round.
    struct Swap {
        std::size_t earlier = none, later = none;
    };
    [[nodiscard]] Swap first_swap() const;

    std::vector<std::size_t> partner; ///< For each expected entry.
    std::vector<std::size_t> extra;   ///< The actual entries that are left over.
};

} // namespace tickreel
