#include <tickreel/collide/tile_map.hpp>

namespace tickreel {
namespace {

template <class Test> bool any_solid(const TileMap& map, const Collider& shape, Test test) {
    bool found = false;
    map.lattice().touching(bounds(shape)).for_each([&](Cell cell) {
        found = found || (map.at(cell) != 0 && test(map.lattice().box(cell)));
    });
    return found;
}

} // namespace

void TileMap::fill(const CellRange& cells, Tile tile) {
    const CellRange inside{
        {std::max(cells.first.x, 0), std::max(cells.first.y, 0)},
        {std::min(cells.last.x, lattice_.columns - 1), std::min(cells.last.y, lattice_.rows - 1)}};
    inside.for_each([&](Cell cell) { tiles_[lattice_.index(cell)] = tile; });
}

bool TileMap::touches(const Collider& shape) const {
    return any_solid(*this, shape, [&](const Box& tile) { return tickreel::touches(shape, tile); });
}

bool TileMap::overlaps(const Collider& shape) const {
    return any_solid(*this, shape, [&](const Box& tile) { return tickreel::overlaps(shape, tile); });
}

std::optional<Hit> TileMap::sweep(const Collider& mover, Vec2 motion) const {
    // The way is searched in stretches of a few tiles, but each tile is tested against the whole motion.
    const std::int64_t longest = std::max(std::abs(motion.x.wide()), std::abs(motion.y.wide()));
    const std::int64_t stretches =
        std::min(longest / (4 * lattice_.side.wide()), std::int64_t{lattice_.columns} + lattice_.rows) + 1;
    const auto part = [&](std::int64_t stretch) {
        return Vec2{Fixed::from_raw(motion.x.wide() * stretch / stretches),
                    Fixed::from_raw(motion.y.wide() * stretch / stretches)};
    };

    std::optional<Hit> first;
    for (std::int64_t stretch = 0; stretch < stretches; ++stretch) {
        const Vec2 start = part(stretch), end = part(stretch + 1);
        const Box area = swept_bounds(mover.moved(start), end - start).grown(Fixed::from_raw(4));
        lattice_.touching(area).for_each([&](Cell cell) {
            if (at(cell) == 0) return;
            const auto hit = tickreel::sweep(mover, motion, lattice_.box(cell));
            if (hit && (!first || sooner(*hit, *first) || (hit->blocks && !sooner(*first, *hit))))
                first = hit;
        });
        if (first && sooner(*first, {.travel = end})) break;
    }
    return first;
}

Slide TileMap::slide(const Collider& mover, Vec2 motion) const {
    return tickreel::slide(mover, motion, walls(slide_bounds(mover, motion)));
}

std::vector<Collider> TileMap::walls(const Box& area) const {
    const CellRange range = lattice_.touching(area);
    const auto solid = [&](Cell cell) {
        return cell.x >= range.first.x && cell.x <= range.last.x && cell.y >= range.first.y &&
               cell.y <= range.last.y && at(cell) != 0;
    };
    std::vector<Collider> found;
    range.for_each([&](Cell first) {
        if (at(first) == 0) return;
        const auto add_up_to = [&](Cell last) {
            found.emplace_back(Box{lattice_.box(first).min, lattice_.box(last).max});
        };
        if (!solid({first.x - 1, first.y})) {
            Cell last = first;
            while (solid({last.x + 1, last.y})) ++last.x;
            add_up_to(last);
        }
        if (!solid({first.x, first.y - 1})) {
            Cell last = first;
            while (solid({last.x, last.y + 1})) ++last.y;
            if (last != first) add_up_to(last);
        }
    });
    return found;
}

} // namespace tickreel
