#pragma once

// The codec's two passes over every word, on the widest vectors that the CPU has.

#include "reel/prediction.hpp"

namespace tickreel {

void add_steps(Word* values, const Word* steps, std::size_t count);

/// A vector's worth of room past the last word, which `find_misses` may write to.
inline constexpr std::size_t miss_slack = 64;

/// Lists the words of `now` that are not their value plus their step, and brings the values up to `now`.
/// Returns how many there are.
std::size_t find_misses(Word* values, const Word* steps, const Word* now, std::size_t count,
                        std::uint32_t* indices, std::uint32_t* residuals);

} // namespace tickreel
