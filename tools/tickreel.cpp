#include "games/samples.hpp"
#include <tickreel/tickreel.hpp>

int main(int argc, char** argv) {
    std::ranges::sort(sample_games(), {}, &tickreel::GameType::name);
    return tickreel::run_with_windows(sample_games(), argc, argv);
}
