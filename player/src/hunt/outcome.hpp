#pragma once

// What comes back from a process that has run a play.

#include "hunt/play.hpp"
#include <optional>

namespace tickreel::hunt {

struct Failure {
    enum class Type : std::uint8_t { invariant, crash, hang };

    Type type = Type::invariant;
    std::string name; ///< The invariant's, or how the game ended.
    TickNumber tick = 0;
    std::string site; ///< Where in the code it crashed, if that is known.

    /// The same for all occurrences of one fault.
    [[nodiscard]] std::string identity() const;
    /// Such as `invariant "on stage" is broken at tick 90`.
    [[nodiscard]] std::string text() const;
};

/// A value in a game's state or events, or a pair of them that is a place.
struct Sighting {
    enum class Sort : std::uint8_t {
        value,
        place,
        local_place, ///< Of a single thing, in one situation: the same place with the key in hand is another.
    };

    std::uint64_t chart = 0; ///< Stands for the field.
    std::int64_t x = 0, y = 0;
    TickNumber tick = 0;
    Sort sort = Sort::value;
};

struct Outcome {
    TickNumber ticks = 0;
    std::vector<Failure> failures; ///< Each on the first tick that shows it.
    std::vector<Sighting> sightings;
    std::vector<std::uint64_t> restless; ///< The charts of fields that change too often to tell a situation.
    std::optional<Play> played;          ///< From the bot, or from a reel that is kept.
    std::string error;                   ///< Trouble that is no fault in the game.
    bool cannot_fork = false;            ///< Nothing was played, as the game has threads.

    /// Returns whether the frame breaks an invariant that none before it has.
    bool note(const Frame& frame);
    void note(const Ending& ending);
    [[nodiscard]] const Failure* find(const Failure& failure) const;
};

using Outcomes = std::vector<Outcome>;

Bytes encode(std::span<const Outcome> outcomes);
Outcomes decode_outcomes(ByteSpan bytes);

} // namespace tickreel::hunt
