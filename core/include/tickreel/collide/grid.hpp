#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/collide/broad_phase.hpp>
#include <vector>

namespace tickreel {

/// A broad phase for a bounded stage, rebuilt whenever its bodies have moved. It picks its own cell sizes and
/// keeps its memory.
class Grid {
public:
    Grid() = default;
    /// Bodies outside `stage` are still found, only more slowly.
    explicit Grid(const Box& stage) : stage_(stage) {}

    void rebuild(std::span<const Body> bodies);

    /// Every touching pair that has a body of each set of types. Valid until the next call of `pairs`.
    std::span<const BodyPair> pairs(TypeMask one = any_type, TypeMask other = any_type);

    /// The bodies of those types that touch `area`. Valid until the next call of `query`.
    std::span<const BodyId> query(const Box& area, TypeMask types = any_type);

    /// As they were given to `rebuild`.
    [[nodiscard]] std::vector<Body> bodies() const;

    template <class Ar> void save(Ar& ar) const {
        const std::vector<Body> all = bodies();
        ar(cereal::make_nvp("stage", stage_), cereal::make_nvp("bodies", all));
    }
    template <class Ar> void load(Ar& ar) {
        std::vector<Body> all;
        ar(cereal::make_nvp("stage", stage_), cereal::make_nvp("bodies", all));
        rebuild(all);
    }

private:
    struct Entry {
        Body body;
        BodyId id = 0;
    };

    /// The cells for bodies of like size. A body is filed once, under its least corner. Lengths are raw.
    struct Level {
        std::uint32_t count = 0;
        TypeMask types = 0;
        std::int64_t widest = 0, tallest = 0;
        std::int64_t left = 0, top = 0;
        int shift = 0; ///< A cell's side is 2^shift.
        std::uint32_t columns = 0, rows = 0, first_cell = 0;

        [[nodiscard]] std::uint32_t column(std::int64_t x) const;
        [[nodiscard]] std::uint32_t row(std::int64_t y) const;
        [[nodiscard]] std::uint32_t cell(Vec2 corner) const;
    };

    void measure_levels(std::span<const Body> bodies);
    std::uint32_t lay_out_levels();
    template <class Visit>
    void visit_rows(const Level& level, const Box& area, std::uint32_t first_row, Visit visit) const;

    Box stage_;
    std::vector<Level> levels_;             ///< Smallest bodies first.
    std::vector<Entry> entries_;            ///< By level, row and column.
    std::vector<std::uint32_t> cell_start_; ///< Each cell's first entry, and then the end of them all.

    std::vector<std::uint32_t> keys_;
    std::vector<BodyPair> pairs_, spare_pairs_;
    std::vector<BodyId> found_;
};

static_assert(BroadPhase<Grid>);

} // namespace tickreel
