#include "collide/grid_loops.hpp"
#include "collide/sorting.hpp"
#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/grid_search.cpp"
#include <hwy/foreach_target.h>

#include "collide/grid_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace tickreel::HWY_NAMESPACE {

/// For each mask, the lanes that it picks.
alignas(32) constexpr auto picked_lanes = [] {
    std::array<std::array<int32_t, GridCells::padding>, 1 << GridCells::padding> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits)
        for (std::size_t lane = 0, count = 0; lane < GridCells::padding; ++lane)
            if ((bits >> lane & 1) != 0) table[bits][count++] = static_cast<int32_t>(lane);
    return table;
}();

/// Stores a whole vector, the picked lanes first. Without AVX-512, the `Compress` of Highway 1.0 copies such
/// a table to the stack on every call.
HWY_INLINE void store_picked(Ints values, hn::Mask<Wide> mask, int32_t* to) {
    std::uint8_t bits[8];
    StoreMaskBits(Wide(), mask, bits);
    StoreU(TableLookupLanes(values, SetTableIndices(Wide(), picked_lanes[bits[0]].data())), Wide(), to);
}

/// Copies of the pointers, which the compiler would otherwise load again after every store.
struct Columns {
    explicit Columns(const GridCells& cells)
        : left(cells.left.data()), top(cells.top.data()), right(cells.right.data()),
          bottom(cells.bottom.data()), types(cells.types.data()), ids(cells.ids.data()) {}

    const int32_t *left, *top, *right, *bottom, *types, *ids;
};

/// Which of a vector of bodies, from `place` but short of `end`, touch an area and have a wanted type.
HWY_INLINE auto matches(const Columns& in, std::uint32_t place, std::uint32_t end, Ints left, Ints top,
                        Ints right, Ints bottom, Ints wanted) {
    const auto apart = Or(Or(Gt(left, load(in.right + place)), Gt(load(in.left + place), right)),
                          Or(Gt(top, load(in.bottom + place)), Gt(load(in.top + place), bottom)));
    return AndNot(apart,
                  And(share_a_bit(load(in.types + place), wanted), first_lanes(std::int64_t{end} - place)));
}

/// Runs of cells, each in one row, to search for a body's partners. Listing them first leaves no branch on
/// how many rows a body reaches.
class Searches {
public:
    Searches(const GridCells& cells, std::vector<BodyPair>& found) : cells_(cells), found_(found) {}

    /// For the bodies of `home` from `place` on, a vector of them.
    void add(const GridLevel& home, std::uint32_t place, const GridLevel& level, TypeMask one,
             TypeMask other) {
        const Columns in(cells_);
        const Ints types = load(in.types + place);
        const Ints wanted = Or(IfThenElseZero(share_a_bit(types, all(one)), all(other)),
                               IfThenElseZero(share_a_bit(types, all(other)), all(one)));
        const Ints first_column = cell(level.x, load(in.left + place), level.x.longest);
        const Ints end_column = Add(cell(level.x, load(in.right + place)), all(1));
        const Ints last_row = cell(level.y, load(in.bottom + place));
        Ints row = cell(level.y, load(in.top + place), &level == &home ? 0 : level.y.longest);

        auto active =
            And(first_lanes(home.first_place + home.count - place), share_a_bit(wanted, all(level.types)));
        for (; !AllFalse(Wide(), active = AndNot(Gt(row, last_row), active)); row = Add(row, all(1))) {
            const Ints start = row_start(level, row);
            store_picked(Add(Iota(Wide(), 0), all(place)), active, places_ + count_);
            store_picked(wanted, active, wanted_ + count_);
            store_picked(Add(start, first_column), active, first_cells_ + count_);
            store_picked(Add(start, end_column), active, end_cells_ + count_);
            count_ += CountTrue(Wide(), active);
            if (count_ >= batch) run();
        }
    }

    /// Empties the list, and gives the number of pairs so far.
    HWY_NOINLINE std::size_t run() {
        const Columns in(cells_);
        const std::uint32_t* starts = cells_.starts.data();
        // Hits gather here, as it costs less to pair them up a whole vector at a time.
        int32_t seekers[room], partners[room];
        std::size_t hits = 0;
        for (std::size_t i = 0, count = count_; i < count; ++i) {
            const auto seeker = static_cast<std::uint32_t>(places_[i]);
            // A pair is found once, from the body that is filed first.
            std::uint32_t place = std::max(starts[first_cells_[i]], seeker + 1);
            const std::uint32_t end = starts[end_cells_[i]];
            do {
                const auto hit = matches(in, place, end, all(in.left[seeker]), all(in.top[seeker]),
                                         all(in.right[seeker]), all(in.bottom[seeker]), all(wanted_[i]));
                StoreU(all(in.ids[seeker]), Wide(), seekers + hits);
                store_picked(load(in.ids + place), hit, partners + hits);
                hits += CountTrue(Wide(), hit);
                if (hits >= batch) [[unlikely]]
                    keep(seekers, partners, std::exchange(hits, 0));
                place += lanes();
            } while (place < end);
        }
        keep(seekers, partners, hits);
        count_ = 0;
        return pairs_;
    }

private:
    static constexpr std::size_t batch = 256, room = batch + GridCells::padding;

    HWY_NOINLINE void keep(const int32_t* seekers, const int32_t* partners, std::size_t count) {
        make_room(found_, pairs_ + count);
        BodyPair* pairs = found_.data() + pairs_;
        for (std::size_t i = 0; i < count; ++i)
            pairs[i] = {static_cast<BodyId>(seekers[i]), static_cast<BodyId>(partners[i])};
        pairs_ += count;
    }

    const GridCells& cells_;
    std::vector<BodyPair>& found_;
    std::size_t count_ = 0, pairs_ = 0;
    int32_t places_[room], wanted_[room], first_cells_[room], end_cells_[room];
};

std::size_t find_pairs(const GridCells& cells, TypeMask one, TypeMask other, std::vector<BodyPair>& found) {
    Searches searches(cells, found);
    for (auto home = cells.levels.begin(); home != cells.levels.end(); ++home)
        for (auto level = home; level != cells.levels.end(); ++level)
            for (std::uint32_t i = 0; i < home->count; i += lanes())
                searches.add(*home, home->first_place + i, *level, one, other);
    return searches.run();
}

std::size_t find_bodies(const GridCells& cells, const Box& area, TypeMask types, std::vector<BodyId>& found) {
    const Columns in(cells);
    std::size_t count = 0;
    for (const GridLevel& level : cells.levels) {
        if ((level.types & types) == 0) continue;
        const int32_t first_column = level.x.cell(area.min.x.wide() - level.x.longest);
        const int32_t end_column = level.x.cell(area.max.x.wide()) + 1;
        const int32_t last_row = level.y.cell(area.max.y.wide());
        for (int32_t row = level.y.cell(area.min.y.wide() - level.y.longest); row <= last_row; ++row) {
            const std::uint32_t* starts = &cells.starts[level.first_cell + row * level.x.count()];
            const std::uint32_t end = starts[end_column];
            // Queries tend to sweep the stage, along more rows than the CPU can follow by itself.
            constexpr int32_t ahead = 32;
            __builtin_prefetch(starts + std::min(end_column + ahead, level.x.count()));
            for (const int32_t* column : {in.left, in.top, in.right, in.bottom, in.types, in.ids})
                __builtin_prefetch(column + std::min(end + ahead, cells.count));
            for (std::uint32_t place = starts[first_column]; place < end; place += lanes()) {
                const auto hit = matches(in, place, end, all(area.min.x.raw()), all(area.min.y.raw()),
                                         all(area.max.x.raw()), all(area.max.y.raw()), all(types));
                make_room(found, count + lanes());
                store_picked(load(in.ids + place), hit, reinterpret_cast<int32_t*>(&found[count]));
                count += CountTrue(Wide(), hit);
            }
        }
    }
    return count;
}

} // namespace tickreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickreel {

HWY_EXPORT(find_pairs);
HWY_EXPORT(find_bodies);

std::size_t find_pairs(const detail::GridCells& cells, TypeMask one, TypeMask other,
                       std::vector<BodyPair>& found) {
    return HWY_DYNAMIC_DISPATCH(find_pairs)(cells, one, other, found);
}

std::size_t find_bodies(const detail::GridCells& cells, const Box& area, TypeMask types,
                        std::vector<BodyId>& found) {
    return HWY_DYNAMIC_DISPATCH(find_bodies)(cells, area, types, found);
}

} // namespace tickreel
#endif
