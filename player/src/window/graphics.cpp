#include "viewer/viewer.hpp"
#include "window/pictures.hpp"
#include <tickreel/player/cli.hpp>
#include <tickreel/tickreel.hpp>

namespace tickreel {

int run_with_windows(std::vector<GameType> games, int argc, char** argv) {
    constexpr view::Graphics graphics{view::run_viewer, view::export_png, view::export_gif};
    return run_command_line(
        {.games = std::move(games), .open_window = open_window, .open_pictures = open_pictures}, argc, argv,
        &graphics);
}

} // namespace tickreel
