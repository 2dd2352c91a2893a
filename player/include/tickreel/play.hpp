#pragma once

// Runs a game inside a test, from a script or the bot.

#include <iosfwd>
#include <tickreel/game.hpp>
#include <tickreel/player/verdict.hpp>
#include <tickreel/recorder/simulation.hpp>

namespace tickreel {

struct PlaySettings {
    std::optional<std::uint64_t> seed{}; ///< This and `set` override the script's `@` lines.
    Options set{};
    std::string script{}; ///< The text, not a file's name.
    bool bot = false;
    std::filesystem::path assets{};
};

struct SeenEvent {
    TickNumber tick = 0;
    std::string name;
    std::string text;                          ///< Such as `contact{a=17, b=3}`.
    std::map<std::string, std::string> fields; ///< By path, as `dump` prints them.
};

/// The part of `Play` that does not depend on the game's type.
class Playback {
public:
    Playback(const GameType& type, const PlaySettings& settings);

    /// Steps on to that tick. Throws `Error` if the game throws or ends before it.
    Playback& run_to(TickNumber tick);

    [[nodiscard]] TickNumber tick() const { return frame_->tick; }
    /// A field of the state as `dump` prints it. Throws `Error` if there is none by that path.
    [[nodiscard]] std::string field(std::string_view path) const;

    /// Of all ticks so far.
    [[nodiscard]] const std::vector<SeenEvent>& events() const { return events_; }
    [[nodiscard]] std::vector<SeenEvent> events(std::string_view name) const;
    [[nodiscard]] const std::vector<BrokenInvariant>& broken() const { return broken_; }

    friend std::ostream& operator<<(std::ostream& out, const Playback& playback);

protected:
    [[nodiscard]] const void* object() const;

private:
    void advance();

    std::unique_ptr<Simulation> simulation_;
    const Frame* frame_ = nullptr;
    std::vector<SeenEvent> events_;
    std::vector<BrokenInvariant> broken_;
};

/// A game at tick 0, ready to be stepped and looked at.
template <class G> class Play : public Playback {
public:
    explicit Play(const PlaySettings& settings = {}) : Playback(game_type<G>(), settings) {}

    [[nodiscard]] const G& game() const { return *static_cast<const G*>(object()); }

    /// Steps until the condition holds of the game, or to tick `last`. Returns whether it holds.
    template <class Condition> bool run_until(TickNumber last, Condition condition) {
        while (!condition(game())) {
            if (tick() >= last) return false;
            run_to(tick() + 1);
        }
        return true;
    }
};

} // namespace tickreel
