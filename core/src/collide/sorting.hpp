#pragma once

#include <tickreel/collide/broad_phase.hpp>
#include <vector>

namespace tickreel {

template <class T> void make_room(std::vector<T>& buffer, std::size_t size) {
    if (buffer.size() < size) [[unlikely]]
        buffer.resize(2 * size);
}

/// Stable. Leaves in `starts` the place of each key's first item, and then the count of items.
template <class KeyOf, class Place>
[[gnu::always_inline]] inline void counting_sort(std::size_t items, std::size_t keys,
                                                 std::vector<std::uint32_t>& starts, KeyOf key_of,
                                                 Place place) {
    starts.assign(keys + 1, 0);
    for (std::size_t item = 0; item < items; ++item) ++starts[key_of(item)];
    std::uint32_t sum = 0;
    for (std::uint32_t& start : starts) start = sum += start;
    for (std::size_t item = items; item > 0; --item) place(item - 1, --starts[key_of(item - 1)]);
}

/// Pairs leave in id order, so the result does not depend on which cell found them first.
inline std::span<const BodyPair> sort_pairs(std::span<BodyPair> found, std::size_t bodies,
                                            std::vector<BodyPair>& spare, std::vector<std::uint32_t>& keys) {
    for (BodyPair& pair : found)
        pair = {std::min(pair.first, pair.second), std::max(pair.first, pair.second)};

    make_room(spare, found.size());
    counting_sort(
        found.size(), bodies, keys, [&](std::size_t i) { return found[i].second; },
        [&](std::size_t i, std::uint32_t place) { spare[place] = found[i]; });
    counting_sort(
        found.size(), bodies, keys, [&](std::size_t i) { return spare[i].first; },
        [&](std::size_t i, std::uint32_t place) { found[place] = spare[i]; });
    return found;
}

/// The types that a body of `type` pairs with, when a pair needs one body of each set.
constexpr TypeMask partners(TypeMask type, TypeMask one, TypeMask other) {
    return ((type & one) != 0 ? other : 0) | ((type & other) != 0 ? one : 0);
}

} // namespace tickreel
