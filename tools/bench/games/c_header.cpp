// The crowd through the C header: c_header COUNT TICKS

#include "../crowd.hpp"
#include <cstdlib>
#include <tickreel/tickreel.h>

int main(int argc, char** argv) {
    if (argc < 3) return 2;
    tickreel_open(nullptr);
    bench::Crowd<std::int32_t> crowd(static_cast<int>(std::strtol(argv[1], nullptr, 10)));
    for (long left = std::strtol(argv[2], nullptr, 10); left > 0; --left) {
        crowd.step();
        for (const auto& e : crowd.entities) {
            const auto number = [](const char* name, std::int64_t value) {
                return TickreelField{name, TICKREEL_KIND_INT, value, 0, nullptr};
            };
            const std::array fields{
                number("kind", e.kind),   number("x", e.x),       number("y", e.y),
                number("vx", e.vx),       number("vy", e.vy),     number("hp", e.hp),
                number("timer", e.timer), number("mode", e.mode), number("owner", e.owner)};
            tickreel_observe_entity("entities", e.id, fields.data(), fields.size());
        }
        tickreel_tick();
    }
}
