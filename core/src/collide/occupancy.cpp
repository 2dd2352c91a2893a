#include <tickreel/collide/occupancy.hpp>
#include <tickreel/collide/sweep.hpp>

namespace tickreel {

/// Calls `visit` with the index of each cell that a body at `place` holds.
template <class Visit> void Occupancy::visit_cells(const Collider& place, Visit visit) const {
    // A cell has its least edges and not its greatest, so a body without width is in one column.
    const Box area = bounds(place);
    const Cell first = lattice_.cell_at(area.min);
    const Cell last = lattice_.cell_at({std::max(area.min.x, area.max.x - Fixed::epsilon()),
                                        std::max(area.min.y, area.max.y - Fixed::epsilon())});
    const CellRange cells{{std::max(first.x, 0), std::max(first.y, 0)},
                          {std::min(last.x, lattice_.columns - 1), std::min(last.y, lattice_.rows - 1)}};
    cells.for_each([&](Cell cell) {
        if (place.radius == 0 || overlaps(place, lattice_.box(cell))) visit(lattice_.index(cell));
    });
}

std::optional<BodyId> Occupancy::holder(Cell cell) const {
    if (!lattice_.has(cell) || holders_[lattice_.index(cell)] == nobody) return std::nullopt;
    return holders_[lattice_.index(cell)];
}

std::optional<BodyId> Occupancy::rival(BodyId body, const Collider& place) const {
    std::optional<BodyId> found;
    visit_cells(place, [&](std::size_t cell) {
        if (!found && holders_[cell] != nobody && holders_[cell] != body) found = holders_[cell];
    });
    return found;
}

bool Occupancy::claim(BodyId body, const Collider& place) {
    if (rival(body, place)) return false;
    take(body, place);
    return true;
}

void Occupancy::take(BodyId body, const Collider& place) {
    visit_cells(place, [&](std::size_t cell) { holders_[cell] = body; });
}

void Occupancy::release(BodyId body, const Collider& place) {
    lattice_.touching(bounds(place)).for_each([&](Cell cell) {
        if (holder(cell) == body) holders_[lattice_.index(cell)] = nobody;
    });
}

std::optional<BodyId> Occupancy::move(BodyId body, const Collider& place, Vec2 motion) {
    std::optional<Hit> first;
    std::optional<BodyId> in_the_way;
    lattice_.touching(swept_bounds(place, motion)).for_each([&](Cell cell) {
        const std::optional<BodyId> other = holder(cell);
        if (!other || other == body) return;
        // A body without width or height is in a cell already when it runs along one of its least edges.
        Box held = lattice_.box(cell);
        const Vec2 size = bounds(place).size();
        held.min -= Vec2{size.x == 0 ? Fixed::epsilon() : 0, size.y == 0 ? Fixed::epsilon() : 0};
        const auto hit = sweep(place, motion, held);
        if (!hit || !hit->blocks || (first && !sooner(*hit, *first))) return;
        first = hit;
        in_the_way = other;
    });
    if (in_the_way) return in_the_way;
    release(body, place);
    take(body, place.moved(motion));
    return std::nullopt;
}

} // namespace tickreel
