#pragma once

#include <tickreel/game.hpp>

namespace tickreel {

// These return the exit status. They take no `Program`, whose header would add a third to a game's compile
// time.
int run_headless(std::vector<GameType> games, int argc, char** argv);
/// With a window to play in, the viewer, and pictures. It is in `tickreel::tickreel` only.
int run_with_windows(std::vector<GameType> games, int argc, char** argv);

/// Gives a program all of tickreel's commands for these games: `return tickreel::main<Pong>(argc, argv);`
template <class... Games> int main(int argc, char** argv) {
#ifdef TICKREEL_HAS_WINDOW
    return run_with_windows({game_type<Games, true>()...}, argc, argv);
#else
    return run_headless({game_type<Games>()...}, argc, argv);
#endif
}

} // namespace tickreel
