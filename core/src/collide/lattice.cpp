#include <tickreel/collide/lattice.hpp>
#include <tickreel/error.hpp>

namespace tickreel {
namespace {

/// Rounds down.
std::int32_t cells_in(std::int64_t length, Fixed side) {
    const std::int64_t cells = (length < 0 ? length - side.wide() + 1 : length) / side.wide();
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(cells, INT32_MIN, INT32_MAX));
}

} // namespace

std::size_t Lattice::checked_size() const {
    const auto fits = [&](Fixed start, std::int32_t cells) {
        return cells >= 0 && start.wide() + cells * side.wide() <= Fixed::highest().wide();
    };
    if (side <= 0 || !fits(origin.x, columns) || !fits(origin.y, rows) ||
        std::int64_t{columns} * rows > INT32_MAX)
        throw Misuse(
            "a lattice needs a positive side, and under 2^31 cells that all lie in the range of Fixed");
    return static_cast<std::size_t>(columns) * rows;
}

Cell Lattice::cell_at(Vec2 point) const {
    return {cells_in(point.x.wide() - origin.x.wide(), side),
            cells_in(point.y.wide() - origin.y.wide(), side)};
}

Box Lattice::box(Cell cell) const {
    const auto corner = [&](std::int64_t column, std::int64_t row) {
        return Vec2{Fixed::from_raw(origin.x.wide() + column * side.wide()),
                    Fixed::from_raw(origin.y.wide() + row * side.wide())};
    };
    return {corner(cell.x, cell.y), corner(std::int64_t{cell.x} + 1, std::int64_t{cell.y} + 1)};
}

CellRange Lattice::touching(const Box& area) const {
    const Cell last = cell_at(area.max);
    return {{std::max(cells_in(area.min.x.wide() - origin.x.wide() - 1, side), 0),
             std::max(cells_in(area.min.y.wide() - origin.y.wide() - 1, side), 0)},
            {std::min(last.x, columns - 1), std::min(last.y, rows - 1)}};
}

} // namespace tickreel
