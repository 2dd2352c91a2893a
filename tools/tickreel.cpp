#include "games/samples.hpp"
#include <tickreel/player/cli.hpp>

int main(int argc, char** argv) {
    std::ranges::sort(sample_games(), {}, &tickreel::GameType::name);
    return tickreel::run_command_line({sample_games(), tickreel::open_window}, argc, argv);
}
