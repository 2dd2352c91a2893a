#pragma once

#include <tickreel/collide/mask.hpp>

namespace tickreel {

/// One image into which every body stamps a half-transparent mask. A pixel is a unit of the world.
/// Outside the image nothing is stamped, and nothing is in the way.
class CollisionBuffer {
public:
    using Alpha = std::uint8_t;
    static constexpr Alpha one_stamp = 0x88;
    static constexpr Alpha two_stamps = 0xC7;

    struct Move {
        Vec2 reached;
        std::optional<Cell> stopped_by; ///< The pixel that would have reached the threshold.
    };

    CollisionBuffer() = default;
    /// The image covers `area`.
    explicit CollisionBuffer(const Box& area);

    static constexpr Cell pixel_at(Vec2 pos) { return {pos.x.floor(), pos.y.floor()}; }

    /// Up to 65,535 stamps can lie on one pixel.
    void stamp(const Mask& mask, Vec2 pos) { add(mask, pos, 1); }
    /// Takes away a stamp that is there, and leaves the image as if it had never been.
    void erase(const Mask& mask, Vec2 pos) { add(mask, pos, -1); }
    void clear() { std::ranges::fill(stamps_, Count{0}); }

    [[nodiscard]] Alpha alpha(Cell pixel) const;

    /// Whether one more stamp there would leave all of its pixels below `threshold`.
    [[nodiscard]] bool has_room(const Mask& mask, Vec2 pos, Alpha threshold = two_stamps) const;

    /// Carries the stamp at `from` toward `to`, a pixel at a time, and stops before it would bring a pixel up
    /// to `threshold`. The pixels that it covers already never stop it, so it can back out of an overlap.
    Move move(const Mask& mask, Vec2 from, Vec2 to, Alpha threshold = two_stamps);

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("corner", corner_), cereal::make_nvp("width", width_),
           cereal::make_nvp("height", height_), cereal::make_nvp("stamps", stamps_));
    }

private:
    /// Compositing rounds, so it cannot be undone. Counts can, and the alpha follows from them.
    using Count = std::uint16_t;

    [[nodiscard]] std::optional<std::size_t> index(Cell pixel) const;
    /// The part of a run that is in the image, as its first index and the one past its last.
    [[nodiscard]] std::pair<std::size_t, std::size_t> clipped(Mask::Run run, Cell at) const;
    void add(const Mask& mask, Vec2 pos, int stamps);
    void add(std::span<const Cell> pixels, Cell at, int stamps);

    Cell corner_;
    std::int32_t width_ = 0, height_ = 0;
    std::vector<Count> stamps_;
};

} // namespace tickreel
