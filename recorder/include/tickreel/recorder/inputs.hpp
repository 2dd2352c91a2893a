#pragma once

#include <tickreel/error.hpp>
#include <tickreel/recorder/any_game.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

struct InputField {
    std::string path, value;
    Kind kind = Kind::text;
    int scale = 0;
    std::vector<int> choices;

    [[nodiscard]] bool is_of(Kind other, int other_scale) const {
        return kind == other && scale == other_scale;
    }
};

/// The request's condition under which `explore` and `shrink` run a game. They make up inputs without seeing
/// it, so a change that does not fit, as to an element of a list that is now empty, is left out. The bot is
/// eager.
inline constexpr std::string_view hunt_condition = "hunt";

/// An input that the game cannot take. Its source knows where it came from.
struct BadInput : Error {
    BadInput(std::string field_name, const std::string& why) : Error(why), field(std::move(field_name)) {}
    std::string field;
};

/// The input that a game holds from tick to tick, as text. Every input reaches the game through here, so a
/// replay gives it just what the recording did.
class HeldInput {
public:
    explicit HeldInput(AnyGame& game);

    [[nodiscard]] AnyGame& game() const { return game_; }
    [[nodiscard]] const std::vector<InputField>& fields() const { return fields_; }

    /// Gives the changes to the game, and rewrites them in their one recorded form: in the game's order and
    /// spelling, without those that change nothing. Throws `BadInput`.
    void apply(std::vector<Assignment>& changes);
    /// The same, but it leaves out those that the game cannot take.
    void apply_what_fits(std::vector<Assignment>& changes);

    /// The changes that the devices make.
    [[nodiscard]] std::vector<Assignment> read(const Devices& devices) const;

private:
    [[nodiscard]] std::vector<Assignment> changes_to(const std::vector<InputField>& fields) const;
    std::vector<InputField> load(const std::vector<Assignment>& changes);

    AnyGame& game_;
    std::vector<InputField> fields_;
};

/// Where inputs come from: a reel, a script, the bot or a person.
class InputSource {
public:
    virtual ~InputSource() = default;

    /// Fills in the tick's input, which starts empty. False if there are no more.
    virtual bool next(TickNumber tick, TickInput& input) = 0;

    /// What to tell the user of an input from here that the game refused.
    [[nodiscard]] virtual std::string blame(const BadInput& bad) const { return bad.what(); }
};

/// Opens a window to play in. Null in a program that is built without one.
using OpenWindow = std::unique_ptr<InputSource> (*)(const GameType&, const HeldInput&);

} // namespace tickreel
