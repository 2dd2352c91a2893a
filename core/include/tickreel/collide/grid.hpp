#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/collide/grid_cells.hpp>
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
    Box stage_;
    detail::GridCells cells_;

    std::vector<std::uint32_t> keys_;
    std::vector<BodyPair> pairs_, spare_pairs_;
    std::vector<BodyId> found_;
};

static_assert(BroadPhase<Grid>);

} // namespace tickreel
