#pragma once

#include <span>
#include <tickreel/collide/box.hpp>

namespace tickreel {

/// A body's place in the list that a broad phase was given.
using BodyId = std::uint32_t;

/// A set of up to 32 types of body, a bit each. The game says what they mean.
using TypeMask = std::uint32_t;
inline constexpr TypeMask any_type = 0xFFFFFFFF;

struct Body {
    Box bounds;
    TypeMask type = 1; ///< With 0 it is never found, which suits a pool's empty slot.

    friend constexpr bool operator==(const Body&, const Body&) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(bounds), CEREAL_NVP(type)); }
};

/// `first` is the lower id.
struct BodyPair {
    BodyId first = 0, second = 0;

    friend constexpr auto operator<=>(BodyPair, BodyPair) = default;

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(first), CEREAL_NVP(second)); }
};

/// Finds the bodies whose bounds touch, in id order.
template <class T>
concept BroadPhase = requires(T& index, std::span<const Body> bodies, const Box& area, TypeMask types) {
    index.rebuild(bodies);
    { index.pairs(types, types) } -> std::same_as<std::span<const BodyPair>>;
    { index.query(area, types) } -> std::same_as<std::span<const BodyId>>;
};

} // namespace tickreel
