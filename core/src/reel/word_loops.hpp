#pragma once

// The codec's two passes over every word, on the widest vectors that the CPU has.

#include "reel/prediction.hpp"

namespace tickreel {

void add_steps(Word* values, const Word* steps, std::size_t count, Word times);

/// Lists the words of `now`, from `first` up to `end`, that are not their value plus their step, and brings
/// the values up to `now`. Returns how many there are.
std::size_t find_misses(Word* values, const Word* steps, const Word* now, std::size_t first, std::size_t end,
                        std::uint32_t* indices, std::uint32_t* residuals);

} // namespace tickreel
