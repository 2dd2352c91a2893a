#pragma once

#include <tickreel/collide/broad_phase.hpp>
#include <tickreel/sim/rng.hpp>
#include <vector>

namespace bench {

using Bodies = std::span<const tickreel::Body>;
using Pairs = std::span<const tickreel::BodyPair>;

/// Boxes that all move, at up to two pixels a tick along each axis, and bounce about in their pens.
class Swarm {
public:
    enum class Spread : std::uint8_t {
        uniform,  ///< 16 pixels wide, and covering a quarter of the stage.
        mixed,    ///< From 4 to 160 pixels wide, mostly small, in clusters of 200.
        corridor, ///< As `uniform`, on a stage that is 200 pixels wide.
        huddle,   ///< As `uniform`, in one corner of a stage that is 20 times as wide and as tall.
    };

    Swarm(Spread spread, int count);

    Bodies step();

    tickreel::Box stage;
    std::vector<tickreel::Body> bodies;
    std::vector<tickreel::Vec2> velocities;

private:
    std::vector<tickreel::Box> pens_;
};

} // namespace bench
