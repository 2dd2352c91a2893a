#pragma once

#include "hunt/play.hpp"
#include <optional>
#include <tickreel/recorder/dice.hpp>

namespace tickreel::hunt {

/// An input field, and the values that it has been seen to take.
struct Control {
    [[nodiscard]] bool is_button() const { return values.front() == "true" || values.front() == "false"; }
    void learn(const std::string& value);
    /// A range is drawn from as a whole, not only where it was sampled.
    [[nodiscard]] std::string any_value(Dice& dice) const;

    std::string name;
    std::vector<std::string> values;
    std::optional<std::pair<double, double>> range;
    bool whole = true;
};

/// What can be done to a game. It is learned by watching the game's bot, so it is the same for every kind of
/// game.
class Controls {
public:
    void learn(const Play& play, bool buttons_only);

    /// Plays on from the stem up to tick `last`, in a manner picked by chance. `model` is a longer play that
    /// the stem begins, which it may imitate.
    [[nodiscard]] Play improvise(const Play& stem, const Options& held, const Play& model, TickNumber last,
                                 Dice& dice) const;

    [[nodiscard]] bool empty() const { return controls_.empty(); }

private:
    std::vector<Control> controls_;
};

} // namespace tickreel::hunt
