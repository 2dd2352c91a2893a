#pragma once

// The codec's two passes over every word, on the widest vectors that the CPU has.

#include "reel/prediction.hpp"

namespace tickreel {

void add_steps(Word* values, const Word* steps, std::size_t count, Word times);

/// Some of a table's words. While they are worked on, those `ahead` words further are fetched into the cache.
struct Block {
    std::size_t first, end, ahead;
};

/// Lists the words of `now` that are not their value plus their step, and brings the values up to `now`.
/// Returns how many there are.
std::size_t find_misses(Word* values, const Word* steps, const Word* now, Block block, std::uint32_t* indices,
                        std::uint32_t* residuals);

} // namespace tickreel
