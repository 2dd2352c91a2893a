#pragma once

#include <tickreel/collide/broad_phase.hpp>
#include <vector>

namespace tickreel::detail {

/// A level's columns or its rows. Lengths are raw.
struct GridAxis {
    int shift = 0;                    ///< A cell's side is 2^shift.
    std::int32_t first = 0, last = 0; ///< Counted from the origin. What lies beyond them is filed in them.
    std::uint32_t longest = 0;        ///< Of the level's bodies.

    [[nodiscard]] std::int32_t count() const { return last - first + 1; }
    [[nodiscard]] std::int32_t cell(std::int64_t at) const {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(at >> shift, first, last)) - first;
    }
};

/// The cells for bodies of like size. A body is filed once, under its least corner.
struct GridLevel {
    GridAxis x, y;
    TypeMask types = 0;
    std::uint32_t first_cell = 0, first_place = 0, count = 0;
};

/// A `Grid`'s bodies by level, row and column, so that neighbours in a row are adjacent.
struct GridCells {
    /// A whole vector can be loaded from any place.
    static constexpr std::size_t padding = 8;

    std::uint32_t count = 0;
    std::vector<GridLevel> levels;     ///< Largest bodies first.
    std::vector<std::uint32_t> starts; ///< Each cell's first place, and then the end of them all.
    std::vector<std::int32_t> left, top, right, bottom, types, ids;
};

} // namespace tickreel::detail
