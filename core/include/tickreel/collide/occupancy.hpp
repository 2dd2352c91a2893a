#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/collide/broad_phase.hpp>
#include <tickreel/collide/collider.hpp>
#include <tickreel/collide/lattice.hpp>
#include <vector>

namespace tickreel {

/// One body a cell. A body holds every cell that it overlaps, and a point holds the cell that it is in.
/// Outside the lattice nothing is held.
class Occupancy {
public:
    Occupancy() = default;
    explicit Occupancy(const Lattice& lattice)
        : lattice_(lattice), holders_(lattice.checked_size(), nobody) {}

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] std::optional<BodyId> holder(Cell cell) const;

    /// Who holds the first cell of `place` that is neither free nor `body`'s own.
    [[nodiscard]] std::optional<BodyId> rival(BodyId body, const Collider& place) const;

    /// Takes all of the cells, or none if it has a rival. Ids go up to 2^32 - 2.
    bool claim(BodyId body, const Collider& place);
    void release(BodyId body, const Collider& place);
    void clear() { std::ranges::fill(holders_, nobody); }

    /// Moves a body's claim, unless another holds a cell on the way: then it stays, and gives the first such.
    [[nodiscard]] std::optional<BodyId> move(BodyId body, const Collider& place, Vec2 motion);

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("lattice", lattice_), cereal::make_nvp("holders", holders_));
    }

private:
    static constexpr BodyId nobody = 0xFFFFFFFF;

    template <class Visit> void visit_cells(const Collider& place, Visit visit) const;
    void take(BodyId body, const Collider& place);

    Lattice lattice_;
    std::vector<BodyId> holders_;
};

} // namespace tickreel
