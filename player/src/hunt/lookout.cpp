#include "hunt/lookout.hpp"
#include <algorithm>
#include <cmath>
#include <cstring>
#include <tickreel/state/literal.hpp>

namespace tickreel::hunt {
namespace {

using detail::scramble;
using Sort = Sighting::Sort;

// A large state is sampled, so that looking never costs much more than capturing.
constexpr std::size_t most_rows = 32, most_columns = 512, most_sightings = 1 << 14;
constexpr std::uint64_t situations_chart = 1;

/// Such as `x` and `y`, `shipX` and `shipY`, or `row` and `column`.
bool are_axes(std::string_view first, std::string_view second) {
    const auto [a, b] = std::ranges::mismatch(first, second);
    if (a != first.end() && first.size() == second.size() && (*a == 'x' || *a == 'X') && *b == *a + 1)
        return std::equal(a + 1, first.end(), b + 1);
    return (first == "row" && second.starts_with("col")) || (first.starts_with("col") && second == "row");
}

} // namespace

/// Fractions count in sixteenths, and a container by its length.
std::int64_t Lookout::Column::read(const std::byte* row) const {
    if (is_link(field->kind)) {
        std::uint32_t count = 0;
        std::memcpy(&count, row + field->offset + offsetof(Link, count), sizeof count);
        return count;
    }
    const Numeral number = Numeral::read(field->kind, field->scale, row + field->offset);
    if (!is_float(field->kind))
        return static_cast<std::int64_t>(number.bits) >> std::max(number.scale - 4, 0);
    const double value = number.to_double() * 16;
    return std::abs(value) < 0x1p40 ? static_cast<std::int64_t>(value) : -1;
}

void Lookout::add_columns(TableWatch& watch, const Field& field) const {
    if (watch.columns.size() == most_columns) return;
    if (is_number(field.kind) || is_link(field.kind)) {
        const std::uint64_t chart = scramble(watch.shape->hash + field.hash);
        const bool ends_place =
            !watch.columns.empty() && are_axes(watch.columns.back().field->name, field.name);
        watch.columns.push_back({&field, chart, atlas_.steady(chart), ends_place});
        // Where a thing is does not make a situation, or there would be one for each place.
        if (ends_place) watch.columns.rbegin()[0].steady = watch.columns.rbegin()[1].steady = false;
    }
    for (const Field& member : field.members) add_columns(watch, member);
}

void Lookout::look(const Frame& frame) {
    if (frame.state == nullptr || frame.tick < first_) return;
    tick_ = frame.tick;
    look_at(*frame.state, state_, false);
    look_at(*frame.events, events_, true);

    std::uint64_t situation = 0;
    for (const TableWatch& watch : state_) situation += watch.situation;
    if (std::exchange(situation_, situation) != situation && world_)
        see({situations_chart, static_cast<std::int64_t>(situation), 0, tick_});
    for (Sighting& place : local_places_) {
        place.chart = scramble(place.chart + situation + *world_);
        see(place);
    }
    local_places_.clear();
}

void Lookout::look_at(const Snapshot& snapshot, std::vector<TableWatch>& watches, bool are_events) {
    watches.resize(snapshot.tables.size());
    for (std::size_t id = 0; id < watches.size(); ++id) {
        const Table& table = snapshot.tables[id];
        TableWatch& watch = watches[id];
        if (table.rows != 1) watch.situation = 0;
        if (table.rows == 0) {
            watch.before.clear();
            continue;
        }
        if (watch.shape != table.shape && (!watch.shape || watch.shape->hash != table.shape->hash)) {
            watch = {table.shape};
            add_columns(watch, watch.shape->root);
        }
        const bool recounted = std::exchange(watch.rows, table.rows) != table.rows;
        if (recounted || are_events) see({watch.shape->hash, table.rows, 0, tick_});
        if (recounted && table.rows == 1) watch.before.clear();

        const std::size_t width = watch.shape->width;
        const ByteSpan rows = table.bytes().first(std::min<std::size_t>(table.rows, most_rows) * width);
        if (rows.size() == watch.before.size() &&
            std::memcmp(rows.data(), watch.before.data(), rows.size()) == 0)
            continue;
        for (std::size_t at = 0; at < rows.size(); at += width) {
            const std::byte* before = at < watch.before.size() ? &watch.before[at] : nullptr;
            if (before == nullptr || std::memcmp(before, &rows[at], width) != 0)
                look_at_row(watch, &rows[at], before, table.rows == 1 && !are_events);
        }
        watch.before.assign(rows.begin(), rows.end());
    }
}

void Lookout::look_at_row(TableWatch& watch, const std::byte* row, const std::byte* before, bool single) {
    watch.situation = 0;
    bool x_changed = false;
    for (Column& column : watch.columns) {
        const Field& field = *column.field;
        const bool changed = before == nullptr ||
                             std::memcmp(row + field.offset, before + field.offset, size_of(field.kind)) != 0;
        if (changed) {
            ++column.changes;
            see({column.chart, column.read(row), 0, tick_});
        }
        if (single && column.steady)
            watch.situation += scramble(column.chart + static_cast<std::uint64_t>(column.read(row)));

        const bool moved = std::exchange(x_changed, changed) || changed;
        if (!column.ends_place || !moved || !world_) continue;
        const Sighting place{~column.chart, (&column)[-1].read(row), column.read(row), tick_,
                             single ? Sort::local_place : Sort::place};
        if (!single)
            see(place);
        else if (before != nullptr)
            local_places_.push_back(place);
    }
}

void Lookout::see(const Sighting& sighting) {
    if ((tick_ == first_ && first_ != 0) || sightings_.size() == most_sightings) return;
    const std::optional<std::uint64_t> cell = atlas_.news(sighting);
    if (cell && seen_.insert(*cell).second) sightings_.push_back(sighting);
}

void Lookout::report(Outcome& outcome) {
    constexpr TickNumber calm = 30; // Ticks for each change.
    constexpr std::uint32_t too_few_to_tell = 8;
    for (const TableWatch& watch : state_)
        for (const Column& column : watch.columns)
            if (column.changes > too_few_to_tell && column.changes * calm > tick_ - first_)
                outcome.restless.push_back(column.chart);
    outcome.sightings = std::move(sightings_);
}

} // namespace tickreel::hunt
