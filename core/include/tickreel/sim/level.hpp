#pragma once

#include <span>
#include <string_view>
#include <tickreel/sim/vec2.hpp>
#include <vector>

namespace tickreel {

/// One line of a level file.
struct Spawn {
    Fixed trigger; ///< It is due once the game has come this far.
    std::int32_t type = 0, kind = 0;
    Vec2 pos;
    std::int32_t line = 0;  ///< For messages. Keep it out of the state: a new comment would change it.
    std::uint32_t pool = 0; ///< Its place in the list of `SpawnPool`s.
};

/// One of the game's pools, and the spawns that go into it.
struct SpawnPool {
    std::string_view name;
    std::int32_t type = 0;
    std::int32_t first_kind = 0, last_kind = 0;
    std::uint32_t capacity = 0;
};

/// A level's spawns, and how far through them a game is. The spawns on one trigger are a formation.
class Level {
public:
    /// Throws an `Error` that names `file` and the line: for a bad line, a spawn that no pool takes, or a
    /// formation that could never fit its pool.
    Level(std::string_view text, std::string_view file, std::span<const SpawnPool> pools);

    /// Hands out the next formation if `position` has reached it and all of it fits; otherwise nothing, and
    /// later ones wait behind it. `room` has the free slots of each pool. Call it until it gives nothing.
    std::span<const Spawn> release(Fixed position, std::span<const std::size_t> room);

    /// The next formation, due or not.
    [[nodiscard]] std::span<const Spawn> upcoming() const { return formation_at(released_); }
    /// By trigger, and then in file order.
    [[nodiscard]] std::span<const Spawn> spawns() const { return spawns_; }
    /// How many of them have been handed out.
    [[nodiscard]] std::uint32_t released() const { return released_; }
    [[nodiscard]] bool finished() const { return released_ >= spawns_.size(); }

    void rewind() { released_ = 0; }

    /// The spawns come from the set-up, so they are not state.
    template <class Ar> void serialize(Ar& ar) { ar(cereal::make_nvp("released", released_)); }

private:
    [[nodiscard]] std::span<const Spawn> formation_at(std::size_t first) const;

    std::vector<Spawn> spawns_;
    std::uint32_t released_ = 0;
};

} // namespace tickreel
