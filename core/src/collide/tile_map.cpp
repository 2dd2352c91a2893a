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

/// Adds a box for each run of solid tiles along x, and widens it by the equal runs that follow along y. With
/// `upright`, x and y change places.
void add_runs(const TileMap& map, const CellRange& area, bool upright, std::vector<Collider>& walls) {
    const auto turned = [upright](Cell cell) { return upright ? Cell{cell.y, cell.x} : cell; };
    const CellRange range{turned(area.first), turned(area.last)};
    const auto solid = [&](Cell cell) {
        return cell.x >= range.first.x && cell.x <= range.last.x && cell.y >= range.first.y &&
               cell.y <= range.last.y && map.at(turned(cell)) != 0;
    };
    const auto run_from = [&](Cell first) {
        std::int32_t length = 0;
        if (!solid({first.x - 1, first.y}))
            while (solid({first.x + length, first.y})) ++length;
        return length;
    };
    range.for_each([&](Cell first) {
        const std::int32_t length = run_from(first);
        if (length == 0 || run_from({first.x, first.y - 1}) == length) return;
        Cell last{first.x + length - 1, first.y};
        while (run_from({first.x, last.y + 1}) == length) ++last.y;
        if (!upright || length > 1)
            walls.emplace_back(
                Box{map.lattice().box(turned(first)).min, map.lattice().box(turned(last)).max});
    });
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
    const Box body = bounds(mover);
    const bool fits_a_seam =
        (motion.x == 0 && body.min.x == body.max.x) || (motion.y == 0 && body.min.y == body.max.y);
    if (!first || first->blocks || !fits_a_seam) return first;

    // A ray along a seam grazes two tiles, and runs into the wall that they make.
    for (const Collider& wall : walls(bounds(mover.moved(first->travel)).grown(Fixed::from_raw(4))))
        if (const auto hit = tickreel::sweep(mover, motion, wall);
            hit && hit->blocks && hit->travel == first->travel)
            return hit;
    return first;
}

Slide TileMap::slide(const Collider& mover, Vec2 motion) const {
    return tickreel::slide(mover, motion, walls(slide_bounds(mover, motion)));
}

std::vector<Collider> TileMap::walls(const Box& area) const {
    std::vector<Collider> found;
    for (const bool upright : {false, true}) add_runs(*this, lattice_.touching(area), upright, found);
    return found;
}

} // namespace tickreel
