#pragma once

#include <map>
#include <string>
#include <tickreel/state/snapshot.hpp>
#include <vector>

namespace tickreel {

using Options = std::map<std::string, std::string, std::less<>>;

/// What is settled before a run starts.
struct Header {
    std::string game;
    std::uint64_t seed = 1;
    std::uint32_t tick_rate = 60;
    Options options;
    bool with_scene = true;
    std::string way_in = "stepped"; ///< How the game is joined to tickreel.

    bool operator==(const Header&) const = default;
};

/// A name and its value, as a script would write it but without quotes.
struct Assignment {
    std::string name, value;

    bool operator==(const Assignment&) const = default;
};

struct InputEvent {
    std::string name;
    std::vector<Assignment> fields;

    bool operator==(const InputEvent&) const = default;
};

/// The input event that marks a moment. No game sees it.
inline constexpr std::string_view bookmark_event = "bookmark";

struct TickInput {
    std::vector<Assignment> changes; ///< A field holds its value until it changes again.
    std::vector<InputEvent> events;

    [[nodiscard]] bool empty() const { return changes.empty() && events.empty(); }
    bool operator==(const TickInput&) const = default;
};

/// Something that the game read or declared, noted on the tick where it first did.
struct Fact {
    /// The value is the option's, the hash of the asset, or the default of the input field. An
    /// embedded file's is its size. A caveat's name says what may keep the game from replaying.
    enum class Topic : std::uint8_t { option, asset, input_field, embedded_file, caveat };

    Topic topic = Topic::option;
    std::string name, value;

    bool operator==(const Fact&) const = default;
};

/// A broken invariant, and the ids of the entities at fault.
struct Breach {
    std::string invariant;
    std::vector<std::int64_t> entities;

    bool operator==(const Breach&) const = default;
};

struct Frame {
    TickNumber tick = -1;
    TickInput input;
    std::vector<Fact> facts;
    std::vector<Breach> broken;

    /// Null for an input that the game did not survive, or where they were not asked for.
    const Snapshot* state = nullptr;
    const Snapshot* events = nullptr;
    const Snapshot* scene = nullptr;
};

struct Ending {
    /// Reels store the first three. A reader finds the others.
    enum class Cause : std::uint8_t {
        complete,
        crashed,
        hung,
        interrupted, ///< The recorder was killed, and its journal has the inputs.
        damaged,
    };

    Cause cause = Cause::complete;
    std::string detail;

    [[nodiscard]] bool complete() const { return cause == Cause::complete; }
    [[nodiscard]] bool game_failed() const { return cause == Cause::crashed || cause == Cause::hung; }
    bool operator==(const Ending&) const = default;
};

/// A run, tick by tick from tick 0: a reel, or a game as it plays.
class TickSource {
public:
    TickSource() = default;
    TickSource(const TickSource&) = delete;
    TickSource& operator=(const TickSource&) = delete;
    virtual ~TickSource() = default;

    [[nodiscard]] virtual const Header& header() const = 0;

    /// Null at the end. The frame is valid until the next call.
    virtual const Frame* next() = 0;

    /// Known once `next` has returned null.
    [[nodiscard]] virtual const Ending& ending() const = 0;
};

} // namespace tickreel
