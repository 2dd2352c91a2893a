#pragma once

// Puts the items of an unordered container in an order that does not depend on its history.

#include <tickreel/state/capture.hpp>

namespace tickreel::detail {

struct Keyed {
    std::uint64_t key = 0;
    const void* object = nullptr;
};

/// An unsigned number that sorts as the integer or enum does.
template <Number T> std::uint64_t sort_key(T key) {
    constexpr Kind kind = kind_of<T>();
    std::uint64_t bits = 0;
    std::memcpy(&bits, &key, sizeof key);
    return bits ^ (is_signed(kind) ? std::uint64_t{1} << (8 * sizeof key - 1) : 0);
}

void sort_by_key(std::span<Keyed> items);

/// No two texts are the same.
void sort_by_text(std::span<Keyed> items, std::span<const std::byte> (*text_of)(const void* object));

/// By all that the objects save.
void sort_by_content(std::span<Keyed> items, SaveRow save);

} // namespace tickreel::detail
