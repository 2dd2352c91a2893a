#pragma once

// What `audit` and the library that it preloads agree on.

#include <cstdint>

namespace tickreel::shim {

enum class Fill : std::uint8_t { zero, positive, negative };
enum class Layout : std::uint8_t { rising, falling, scattered, scattered_again };
enum class Pace : std::uint8_t { usual, slow, crawling };

struct Variants {
    Fill fill = Fill::zero;
    Layout layout = Layout::rising;
    Pace pace = Pace::usual;
    std::uint8_t random = 0;
};

/// Holds a digit for each of the variants, in their order.
inline constexpr const char* variants_variable = "TICKREEL_AUDIT";

/// Holds the path of a file. The library makes it when its process reads the request, and so is the game.
/// The file is empty if the game's heap is out of reach.
inline constexpr const char* receipt_variable = "TICKREEL_AUDIT_RECEIPT";

} // namespace tickreel::shim
