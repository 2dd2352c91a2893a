#pragma once

#include <span>
#include <tickreel/recorder/inputs.hpp>
#include <tickreel/recorder/request.hpp>

namespace tickreel {

/// Saves the game's own picture as it is now, as a BMP file.
using SavePicture = std::function<void(const std::filesystem::path&)>;
/// Makes the game's `View` without a window. What it returns is empty for a game that has none.
using OpenPictures = SavePicture (*)(const GameType&, const AnyGame&);

/// What a program brings to tickreel.
struct Program {
    std::vector<GameType> games;
    OpenWindow open_window = nullptr;
    OpenPictures open_pictures = nullptr;

    /// An empty name means the only game. Throws an `Error` that lists the games.
    [[nodiscard]] const GameType& find(std::string_view name) const;
};

/// Runs a linked game in this process. An exception from the game ends the run as a crash, unless it is an
/// `Error`.
class Simulation final : public TickSource {
public:
    Simulation(const Program& program, const Request& request);
    ~Simulation() override;

    [[nodiscard]] const Header& header() const override;
    const Frame* next() override;
    [[nodiscard]] const Ending& ending() const override;

    /// Null before tick 0 and after the end.
    [[nodiscard]] const AnyGame* game() const;

    /// Called just before each step.
    std::function<void(const Frame&)> before_step;
    /// A debugger stops just before the step that yields this tick.
    std::optional<TickNumber> break_at;
    /// While false, frames come without a state, and faster.
    bool with_states = true;
    /// Used in place of the request's driver.
    std::unique_ptr<InputSource> driver;

private:
    struct Run;

    void set_up();
    bool take_input();
    void step();
    void observe();

    std::unique_ptr<Run> run_;
};

/// Runs the request and writes its reel. Returns the process's exit status.
int serve(const Program& program, const Request& request);

/// Does the same if tickreel started this process, and otherwise nothing.
std::optional<int> serve_if_requested(const Program& program);

} // namespace tickreel
