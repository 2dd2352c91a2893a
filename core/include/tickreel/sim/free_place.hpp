#pragma once

#include <functional>
#include <optional>
#include <tickreel/sim/angle.hpp>

namespace tickreel {

/// Places on rings round a spawner.
struct Rings {
    Vec2 centre;
    Fixed nearest;     ///< The first ring's radius. At 0 it is the centre itself.
    Fixed farthest;    ///< No ring is wider, though the first is always tried.
    Fixed spacing = 1; ///< Between rings, and along each. It must be positive.
    Angle start;       ///< Of the first place on each ring. A random one spreads the spawns.
};

/// The first place that `is_free` accepts, ring by ring from the nearest, or nothing.
std::optional<Vec2> find_free_place(const Rings& rings, const std::function<bool(Vec2)>& is_free);

} // namespace tickreel
