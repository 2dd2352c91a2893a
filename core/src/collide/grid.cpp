#include "sorting.hpp"
#include <bit>
#include <tickreel/collide/grid.hpp>

namespace tickreel {
namespace {

/// Each level takes bodies up to four times as large as the last one's, so these cover all 32 bits.
constexpr std::size_t most_levels = 17;
constexpr std::uint64_t most_cells_per_body = 4;

std::int64_t width(const Box& box) { return std::max<std::int64_t>(box.max.x.wide() - box.min.x.wide(), 0); }
std::int64_t height(const Box& box) { return std::max<std::int64_t>(box.max.y.wide() - box.min.y.wide(), 0); }
int bits(std::int64_t length) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(length))); }
std::uint32_t cells_along(std::int64_t length, int shift) {
    return static_cast<std::uint32_t>(length >> shift) + 1;
}

/// The smallest cells that are not so many that sweeping the empty ones outweighs the bodies.
int finest_shift(const Box& stage, std::size_t bodies) {
    const std::uint64_t most_cells = most_cells_per_body * bodies + 1;
    int shift = 1;
    while (std::uint64_t{cells_along(width(stage), shift)} * cells_along(height(stage), shift) > most_cells)
        ++shift;
    return shift;
}

} // namespace

inline std::uint32_t Grid::Level::column(std::int64_t x) const {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>((x - left) >> shift, 0, columns - 1));
}

inline std::uint32_t Grid::Level::row(std::int64_t y) const {
    return static_cast<std::uint32_t>(std::clamp<std::int64_t>((y - top) >> shift, 0, rows - 1));
}

inline std::uint32_t Grid::Level::cell(Vec2 corner) const {
    return first_cell + row(corner.y.wide()) * columns + column(corner.x.wide());
}

void Grid::rebuild(std::span<const Body> bodies) {
    measure_levels(bodies);
    const std::uint32_t cells = lay_out_levels();
    for (std::size_t id = 0; id < bodies.size(); ++id)
        keys_[id] = levels_[keys_[id]].cell(bodies[id].bounds.min);
    std::erase_if(levels_, [](const Level& level) { return level.count == 0; });

    entries_.resize(bodies.size());
    counting_sort(
        bodies.size(), cells, cell_start_, [&](std::size_t id) { return keys_[id]; },
        [&](std::size_t id, std::uint32_t place) {
            entries_[place] = {bodies[id], static_cast<BodyId>(id)};
        });
}

/// Leaves each body's level in `keys_`.
void Grid::measure_levels(std::span<const Body> bodies) {
    const int finest = finest_shift(stage_, bodies.size());
    levels_.assign(most_levels, {});
    keys_.resize(bodies.size());
    for (std::size_t id = 0; id < bodies.size(); ++id) {
        const std::int64_t wide = width(bodies[id].bounds);
        const std::int64_t tall = height(bodies[id].bounds);
        keys_[id] = bits((std::max(wide, tall) >> finest) | 1) / 2;
        Level& level = levels_[keys_[id]];
        ++level.count;
        level.types |= bodies[id].type;
        level.widest = std::max(level.widest, wide);
        level.tallest = std::max(level.tallest, tall);
    }
}

/// Gives the number of cells in all.
std::uint32_t Grid::lay_out_levels() {
    std::uint32_t cells = 0;
    for (Level& level : levels_) {
        if (level.count == 0) continue;
        level.left = stage_.min.x.wide();
        level.top = stage_.min.y.wide();
        level.shift =
            std::max(finest_shift(stage_, level.count), bits(std::min(level.widest, level.tallest)) - 1);
        level.columns = cells_along(width(stage_), level.shift);
        level.rows = cells_along(height(stage_), level.shift);
        level.first_cell = cells;
        cells += level.columns * level.rows;
    }
    return cells;
}

/// Calls `visit(begin, end)` with the entries that might touch `area`: in one row they are adjacent.
template <class Visit>
void Grid::visit_rows(const Level& level, const Box& area, std::uint32_t first_row, Visit visit) const {
    const std::uint32_t first_column = level.column(area.min.x.wide() - level.widest);
    const std::uint32_t end_column = std::max(level.column(area.max.x.wide()) + 1, first_column);
    const std::uint32_t last_row = level.row(area.max.y.wide());
    for (std::uint32_t row = first_row; row <= last_row; ++row) {
        const std::uint32_t* starts = &cell_start_[level.first_cell + row * level.columns];
        visit(starts[first_column], starts[end_column]);
    }
}

std::span<const BodyPair> Grid::pairs(TypeMask one, TypeMask other) {
    std::size_t count = 0;
    for (const Level& home : levels_) {
        const std::uint32_t first = cell_start_[home.first_cell];
        for (std::uint32_t place = first; place < first + home.count; ++place) {
            const Entry entry = entries_[place];
            const Box& area = entry.body.bounds;
            const TypeMask wanted = partners(entry.body.type, one, other);
            // Writing every candidate and keeping only the hits leaves no branch to mispredict.
            const auto collect = [&](std::uint32_t begin, std::uint32_t end) {
                make_room(pairs_, count + (std::max(begin, end) - begin));
                for (std::uint32_t i = begin; i < end; ++i) {
                    const Entry& near = entries_[i];
                    pairs_[count] = {entry.id, near.id};
                    count += int{touches(area, near.body.bounds)} & int{(near.body.type & wanted) != 0};
                }
            };

            // A pair is found once: from its larger body, or on one level from the earlier entry.
            if ((home.types & wanted) != 0)
                visit_rows(home, area, home.row(area.min.y.wide()),
                           [&](std::uint32_t begin, std::uint32_t end) {
                               collect(std::max(begin, place + 1), end);
                           });
            for (const Level& lower : std::span(levels_.data(), &home - levels_.data()))
                if ((lower.types & wanted) != 0)
                    visit_rows(lower, area, lower.row(area.min.y.wide() - lower.tallest), collect);
        }
    }
    return sort_pairs({pairs_.data(), count}, entries_.size(), spare_pairs_, keys_);
}

std::span<const BodyId> Grid::query(const Box& area, TypeMask types) {
    std::size_t count = 0;
    const auto collect = [&](std::uint32_t begin, std::uint32_t end) {
        make_room(found_, count + (end - begin));
        for (std::uint32_t i = begin; i < end; ++i) {
            const Entry& near = entries_[i];
            found_[count] = near.id;
            count += int{touches(area, near.body.bounds)} & int{(near.body.type & types) != 0};
        }
    };
    for (const Level& level : levels_)
        if ((level.types & types) != 0)
            visit_rows(level, area, level.row(area.min.y.wide() - level.tallest), collect);

    const std::span found(found_.data(), count);
    std::ranges::sort(found);
    return found;
}

std::vector<Body> Grid::bodies() const {
    std::vector<Body> all(entries_.size());
    for (const Entry& entry : entries_) all[entry.id] = entry.body;
    return all;
}

} // namespace tickreel
