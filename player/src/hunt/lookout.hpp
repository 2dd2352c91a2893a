#pragma once

#include "hunt/atlas.hpp"

namespace tickreel::hunt {

/// Watches one run for events, values and places that an atlas lacks. It knows a game only by its snapshots.
class Lookout {
public:
    /// The ticks before `first` have been seen already. Places are noted only in a `world`: what is open
    /// ground under one seed is a wall under another.
    Lookout(const Atlas& atlas, TickNumber first, std::optional<std::uint64_t> world)
        : atlas_(atlas), first_(first), world_(world) {}

    void look(const Frame& frame);
    void report(Outcome& outcome);

private:
    struct Column {
        const Field* field;
        std::uint64_t chart;
        bool steady;
        bool ends_place; ///< It is a `y`, and the one before it the `x`.
        std::uint32_t changes = 0;

        [[nodiscard]] std::int64_t read(const std::byte* row) const;
    };

    struct TableWatch {
        std::shared_ptr<const Shape> shape;
        std::vector<Column> columns;
        std::uint32_t rows = 0;
        Bytes before;                ///< The rows that were looked at, as they were.
        std::uint64_t situation = 0; ///< Its part of the whole.
    };

    void add_columns(TableWatch& watch, const Field& field) const;
    void look_at(const Snapshot& snapshot, std::vector<TableWatch>& watches, bool are_events);
    void look_at_row(TableWatch& watch, const std::byte* row, const std::byte* before, bool single);
    void see(const Sighting& sighting);

    const Atlas& atlas_;
    TickNumber first_, tick_ = 0;
    std::optional<std::uint64_t> world_;
    std::vector<TableWatch> state_, events_;
    std::uint64_t situation_ = 0; ///< Stands for the values of all steady fields together.
    std::vector<Sighting> local_places_, sightings_;
    std::unordered_set<std::uint64_t> seen_;
};

} // namespace tickreel::hunt
