#pragma once

#include <tickreel/collide/box.hpp>

namespace tickreel {

/// A column and a row.
struct Cell {
    std::int32_t x = 0, y = 0;

    friend constexpr bool operator==(Cell, Cell) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(y)); }
};

/// Both ends are included. It is empty if `last` comes before `first`.
struct CellRange {
    Cell first, last;

    /// Row by row.
    template <class Visit> void for_each(Visit visit) const {
        for (std::int32_t y = first.y; y <= last.y; ++y)
            for (std::int32_t x = first.x; x <= last.x; ++x) visit(Cell{x, y});
    }
};

/// A rectangle of square cells.
struct Lattice {
    Vec2 origin;
    Fixed side = 1;
    std::int32_t columns = 0, rows = 0;

    /// The number of cells. Throws an `Error` unless the side is positive and they all lie in `Fixed`'s
    /// range.
    [[nodiscard]] std::size_t checked_size() const;

    [[nodiscard]] bool has(Cell cell) const {
        return cell.x >= 0 && cell.x < columns && cell.y >= 0 && cell.y < rows;
    }
    /// Row by row, for a cell that it has.
    [[nodiscard]] std::size_t index(Cell cell) const {
        return static_cast<std::size_t>(cell.y) * columns + cell.x;
    }

    /// A point on a border belongs to the cell that starts there. The cell may be one that it does not have.
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    [[nodiscard]] Box box(Cell cell) const;
    /// Those of its cells that touch `area`.
    [[nodiscard]] CellRange touching(const Box& area) const;

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(origin), CEREAL_NVP(side), CEREAL_NVP(columns), CEREAL_NVP(rows));
    }
};

} // namespace tickreel
