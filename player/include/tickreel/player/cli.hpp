#pragma once

#include <tickreel/recorder/simulation.hpp>

namespace tickreel {
namespace view {
struct Graphics;
}

/// Serves a request from a parent if there is one, and otherwise runs a command. Returns the exit status.
int run_command_line(const Program& program, int argc, char** argv, const view::Graphics* graphics = nullptr);

// The rest is in `tickreel::tickreel`, not in `tickreel::headless`.

std::unique_ptr<InputSource> open_window(const GameType& type, const HeldInput& held);
SavePicture open_pictures(const GameType& type, const AnyGame& game);

} // namespace tickreel
