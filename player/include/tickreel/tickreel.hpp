#pragma once

#include <tickreel/game.hpp>
#include <tickreel/player/cli.hpp>

namespace tickreel {

/// Gives a program all of tickreel's commands for these games: `return tickreel::main<Pong>(argc, argv);`
template <class... Games> int main(int argc, char** argv) {
#ifdef TICKREEL_HAS_WINDOW
    return run_with_windows({game_type<Games, true>()...}, argc, argv);
#else
    return run_command_line({{game_type<Games>()...}}, argc, argv);
#endif
}

} // namespace tickreel
