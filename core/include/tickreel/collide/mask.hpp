#pragma once

#include <array>
#include <cereal/types/vector.hpp>
#include <span>
#include <tickreel/collide/collider.hpp>
#include <tickreel/collide/lattice.hpp>
#include <vector>

namespace tickreel {

/// The pixels that a body stamps into a `CollisionBuffer`, counted from its registration point.
class Mask {
public:
    /// Pixels side by side.
    struct Run {
        Cell first;
        std::int32_t length = 0;

        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(first), CEREAL_NVP(length)); }
    };

    enum class Side : std::uint8_t { right, left, bottom, top };

    static constexpr std::int32_t most_pixels_across = 4096;

    Mask() = default;
    /// The pixels that `body` overlaps when it is enlarged about (0, 0), which is its registration point.
    explicit Mask(const Collider& body, Fixed scale = 2);
    /// The pixels of an image that are not 0. `registration` is the one that is put on the body's position.
    Mask(std::span<const std::uint8_t> image, std::int32_t width, Cell registration);

    [[nodiscard]] bool covers(Cell pixel) const;
    /// Row by row.
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    /// Its pixels that have no neighbour on that side.
    [[nodiscard]] std::span<const Cell> edge(Side side) const {
        return edges_[static_cast<std::size_t>(side)];
    }

    template <class Ar> void save(Ar& ar) const { ar(cereal::make_nvp("runs", runs_)); }
    template <class Ar> void load(Ar& ar) {
        ar(cereal::make_nvp("runs", runs_));
        find_edges();
    }

private:
    void add(Cell pixel);
    void find_edges();

    std::vector<Run> runs_;
    std::array<std::vector<Cell>, 4> edges_;
};

} // namespace tickreel
