#pragma once

#include <tickreel/recorder/simulation.hpp>

namespace tickreel {

/// Serves a request from a parent if there is one, and otherwise runs a command. Returns the exit status.
int run_command_line(const Program& program, int argc, char** argv);

/// In `tickreel::tickreel`, not in `tickreel::headless`.
std::unique_ptr<InputSource> open_window(const GameType& type, const HeldInput& held);

} // namespace tickreel
