// The crowd in a loop of its own: session COUNT TICKS [each]

#include "../crowd.hpp"
#include <cstdlib>
#include <tickreel/session.hpp>

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    const bool one_by_one = argc > 3;
    tickreel::Session session;
    bench::Crowd<std::int32_t> crowd(static_cast<int>(std::strtol(argv[1], nullptr, 10)));
    for (long left = std::strtol(argv[2], nullptr, 10); left > 0; --left) {
        crowd.step();
        if (one_by_one)
            for (const auto& entity : crowd.entities) tickreel::observe("entity", entity);
        else
            tickreel::observe("entities", crowd.entities);
        session.tick();
    }
}
