#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/collide/lattice.hpp>
#include <tickreel/collide/sweep.hpp>
#include <vector>

namespace tickreel {

/// Square tiles that stop bodies of any size. All that lies outside the map is open.
class TileMap {
public:
    /// 0 is open. Any other value is solid, and means what the game likes.
    using Tile = std::uint8_t;

    TileMap() = default;
    explicit TileMap(const Lattice& lattice) : lattice_(lattice), tiles_(lattice.checked_size()) {}

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] Tile at(Cell cell) const {
        return lattice_.has(cell) ? tiles_[lattice_.index(cell)] : Tile{0};
    }
    /// Cells outside the map are left out.
    void fill(const CellRange& cells, Tile tile);
    void set(Cell cell, Tile tile) { fill({cell, cell}, tile); }

    // Whether it does so with any solid tile.
    [[nodiscard]] bool touches(const Collider& shape) const;
    [[nodiscard]] bool overlaps(const Collider& shape) const;

    /// The first touch of a solid tile. Its cost grows with the length of the way, not with its square.
    [[nodiscard]] std::optional<Hit> sweep(const Collider& mover, Vec2 motion) const;
    [[nodiscard]] std::optional<Hit> raycast(Vec2 from, Vec2 ray) const {
        return sweep(Circle{from, 0}, ray);
    }
    [[nodiscard]] Slide slide(const Collider& mover, Vec2 motion) const;

    /// The solid tiles that touch `area`, joined along rows and again along columns, so that every seam lies
    /// inside a wall. Add other obstacles to them for one `slide` among both.
    [[nodiscard]] std::vector<Collider> walls(const Box& area) const;

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("lattice", lattice_), cereal::make_nvp("tiles", tiles_));
    }

private:
    Lattice lattice_;
    std::vector<Tile> tiles_;
};

} // namespace tickreel
