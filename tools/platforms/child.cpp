// The sample games without any commands, for tickreel to run on another platform.

#include "../games/samples.hpp"
#include <cstdio>
#include <tickreel/recorder/simulation.hpp>

int main() {
    if (const std::optional<int> status = tickreel::serve_if_requested({sample_games()})) return *status;
    std::fputs("Name this program after `--`, as in: tickreel verify fixtures/goldens -- ./child\n", stderr);
    return 2;
}
