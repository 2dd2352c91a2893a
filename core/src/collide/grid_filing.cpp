#include "collide/grid_loops.hpp"
#include "collide/sorting.hpp"
#include <bit>
#include <cstring>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/grid_filing.cpp"
#include <hwy/foreach_target.h>

#include "collide/grid_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace tickreel::HWY_NAMESPACE {

using WideLength = hn::RebindToUnsigned<Wide>;
using Lengths = hn::Vec<WideLength>;

/// Fills the columns with the bodies that `id_at(place)` names. The last one fills out the last vector, so
/// that a least or a greatest needs no mask.
template <class IdAt> void fill_columns(std::span<const Body> bodies, GridCells& cells, IdAt id_at) {
    constexpr std::size_t batch = 8 * GridCells::padding;
    int32_t boxes[batch][4];
    int32_t* types = cells.types.data();
    for (std::size_t first = 0; first < bodies.size(); first += batch) {
        const std::size_t count = std::min(batch, bodies.size() - first);
        for (std::size_t i = 0; i < count; ++i) {
            const Body& body = bodies[id_at(first + i)];
            std::memcpy(boxes[i], &body.bounds, sizeof(Box));
            types[first + i] = static_cast<int32_t>(body.type);
        }
        for (std::size_t i = count; i % lanes() != 0; ++i) std::memcpy(boxes[i], boxes[i - 1], sizeof(Box));
        for (std::size_t i = 0; i < count; i += lanes()) {
            Ints left, top, right, bottom;
            LoadInterleaved4(Wide(), &boxes[0][0] + 4 * i, left, top, right, bottom);
            StoreU(left, Wide(), &cells.left[first + i]);
            StoreU(top, Wide(), &cells.top[first + i]);
            StoreU(right, Wide(), &cells.right[first + i]);
            StoreU(bottom, Wide(), &cells.bottom[first + i]);
        }
    }
}

/// The part of the stage that the bodies' least corners span.
Box area_in_use(const GridCells& cells, const Box& stage) {
    Ints left = load(cells.left.data()), top = load(cells.top.data()), right = left, bottom = top;
    for (std::size_t i = 0; i < cells.count; i += lanes()) {
        left = Min(left, load(&cells.left[i]));
        right = Max(right, load(&cells.left[i]));
        top = Min(top, load(&cells.top[i]));
        bottom = Max(bottom, load(&cells.top[i]));
    }
    const Vec2 min{Fixed::from_raw(GetLane(MinOfLanes(Wide(), left))),
                   Fixed::from_raw(GetLane(MinOfLanes(Wide(), top)))};
    const Vec2 max{Fixed::from_raw(GetLane(MaxOfLanes(Wide(), right))),
                   Fixed::from_raw(GetLane(MaxOfLanes(Wide(), bottom)))};
    return {nearest_point(stage, min), nearest_point(stage, max)};
}

HWY_INLINE Lengths lengths(const int32_t* from, const int32_t* to) {
    return BitCast(WideLength(), Sub(Max(load(from), load(to)), load(from)));
}

HWY_INLINE std::uint32_t greatest(Lengths lengths) { return GetLane(MaxOfLanes(WideLength(), lengths)); }

/// Notes each body's size, the longer of its sides, and gives the largest.
std::uint32_t measure_sizes(const GridCells& cells, std::uint32_t* sizes) {
    Lengths largest = Zero(WideLength());
    for (std::size_t i = 0; i < cells.count; i += lanes()) {
        const Lengths size =
            Max(lengths(&cells.left[i], &cells.right[i]), lengths(&cells.top[i], &cells.bottom[i]));
        StoreU(size, WideLength(), sizes + i);
        largest = Max(largest, size);
    }
    return greatest(largest);
}

struct SizeRange {
    std::uint32_t least, most;
};

HWY_INLINE auto in_range(const std::uint32_t* sizes, SizeRange range) {
    const Lengths size = LoadU(WideLength(), sizes);
    return Eq(size, Min(Max(size, Set(WideLength(), range.least)), Set(WideLength(), range.most)));
}

/// Makes a level, as yet without cells, of the bodies in a range of sizes.
GridLevel measure_level(const GridCells& cells, const std::uint32_t* sizes, SizeRange range) {
    GridLevel level;
    Lengths widest = Zero(WideLength()), tallest = widest;
    Ints types = all(0);
    for (std::uint32_t i = 0; i < cells.count; i += lanes()) {
        const auto member =
            And(in_range(sizes + i, range), RebindMask(WideLength(), first_lanes(cells.count - i)));
        level.count += static_cast<std::uint32_t>(CountTrue(WideLength(), member));
        widest = Max(widest, IfThenElseZero(member, lengths(&cells.left[i], &cells.right[i])));
        tallest = Max(tallest, IfThenElseZero(member, lengths(&cells.top[i], &cells.bottom[i])));
        types = Or(types, IfThenElseZero(RebindMask(Wide(), member), load(&cells.types[i])));
    }
    level.x.longest = greatest(widest);
    level.y.longest = greatest(tallest);
    int32_t by_lane[GridCells::padding] = {};
    StoreU(types, Wide(), by_lane);
    for (const int32_t lane : by_lane) level.types |= static_cast<TypeMask>(lane);
    return level;
}

/// Gives a level the smallest cells that are not so many that sweeping the empty ones outweighs its bodies.
/// They are tall, as one more row to search costs much, and a few more bodies in a vector nothing.
void lay_out(GridLevel& level, const Box& area) {
    constexpr int tallness = 2, coarsest = 31 - tallness;
    constexpr std::int64_t cells_per_body = 4;
    const auto cut = [](GridAxis& axis, Fixed min, Fixed max, int shift) {
        axis = {shift, min.raw() >> shift, max.raw() >> shift, axis.longest};
    };
    const auto body_shift = static_cast<int>(std::bit_width(std::min(level.x.longest, level.y.longest)));
    for (int shift = std::clamp(body_shift - tallness - 1, 2, coarsest);; ++shift) {
        cut(level.x, area.min.x, area.max.x, shift);
        cut(level.y, area.min.y, area.max.y, shift + tallness);
        if (shift == coarsest ||
            std::int64_t{level.x.count()} * level.y.count() <= cells_per_body * level.count)
            return;
    }
}

/// Sets the keys of a level's bodies to their cells.
void find_cells(const GridCells& cells, const GridLevel level, const std::uint32_t* sizes, SizeRange range,
                std::uint32_t* keys) {
    const int32_t *left = cells.left.data(), *top = cells.top.data();
    for (std::size_t i = 0, count = cells.count; i < count; i += lanes()) {
        const Ints key = Add(row_start(level, cell(level.y, load(top + i))), cell(level.x, load(left + i)));
        StoreU(
            IfThenElse(in_range(sizes + i, range), BitCast(WideLength(), key), LoadU(WideLength(), keys + i)),
            WideLength(), keys + i);
    }
}

void file_bodies(std::span<const Body> bodies, const Box& stage, GridCells& cells,
                 std::vector<std::uint32_t>& scratch) {
    cells.count = static_cast<std::uint32_t>(bodies.size());
    cells.levels.clear();
    if (bodies.empty()) return;
    const std::size_t padded = bodies.size() + GridCells::padding;
    for (auto* column : {&cells.left, &cells.top, &cells.right, &cells.bottom, &cells.types, &cells.ids})
        column->resize(padded);
    if (scratch.size() < 2 * padded) scratch.resize(2 * padded);
    std::uint32_t *keys = scratch.data(), *sizes = keys + padded;

    fill_columns(bodies, cells, [](std::size_t place) { return place; });
    const Box area = area_in_use(cells, stage);
    GridLevel points{.count = cells.count};
    lay_out(points, area);

    // Each level takes bodies down to a quarter of its largest. The last takes all that the finest cells
    // suit.
    std::uint32_t cell_count = 0;
    for (std::uint32_t placed = 0, most = measure_sizes(cells, sizes); placed < cells.count;) {
        const SizeRange range{most >> points.y.shift == 0 ? 0 : most / 4, most};
        most = range.least - 1;
        GridLevel level = measure_level(cells, sizes, range);
        if (level.count == 0) continue;
        lay_out(level, area);
        level.first_cell = std::exchange(cell_count, cell_count + level.x.count() * level.y.count());
        level.first_place = std::exchange(placed, placed + level.count);
        find_cells(cells, level, sizes, range, keys);
        cells.levels.push_back(level);
    }

    int32_t* ids = cells.ids.data();
    counting_sort(
        bodies.size(), cell_count, cells.starts, [=](std::size_t id) { return keys[id]; },
        [=](std::size_t id, std::uint32_t place) { ids[place] = static_cast<int32_t>(id); });
    fill_columns(bodies, cells, [=](std::size_t place) { return ids[place]; });
}

} // namespace tickreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickreel {

HWY_EXPORT(file_bodies);

void file_bodies(std::span<const Body> bodies, const Box& stage, detail::GridCells& cells,
                 std::vector<std::uint32_t>& keys) {
    HWY_DYNAMIC_DISPATCH(file_bodies)(bodies, stage, cells, keys);
}

} // namespace tickreel
#endif
