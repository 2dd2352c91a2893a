#pragma once

#include <tickreel/collide/grid_cells.hpp>

namespace tickreel {

/// `keys` is scratch space.
void file_bodies(std::span<const Body> bodies, const Box& stage, detail::GridCells& cells,
                 std::vector<std::uint32_t>& keys);

// These two write to the start of `found`, in no useful order, and give how many they wrote.

std::size_t find_pairs(const detail::GridCells& cells, TypeMask one, TypeMask other,
                       std::vector<BodyPair>& found);
std::size_t find_bodies(const detail::GridCells& cells, const Box& area, TypeMask types,
                        std::vector<BodyId>& found);

} // namespace tickreel
