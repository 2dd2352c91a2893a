/* A game in C with its own loop and no SDL. */

#include <tickreel/tickreel.h>

int main(void) {
    tickreel_open(NULL);
    const double speed = tickreel_option("speed", 60);
    double x = (double)tickreel_value_int("start", 2);
    for (int tick = 1; tick <= 10; ++tick) {
        if (tickreel_input_bool("right", false)) x += speed * tickreel_dt();
        tickreel_observe("walker", TICKREEL_FIELDS(TICKREEL_FLOAT("x", x), TICKREEL_TEXT("mood", "fine")));
        tickreel_observe_list("bats");
        for (int id = tick; id < 4; ++id)
            tickreel_observe_entity("bats", id, TICKREEL_FIELDS(TICKREEL_INT("age", tick)));
        if (tick == 2) tickreel_emit("step", TICKREEL_FIELDS(TICKREEL_INT("foot", 1)));
        tickreel_require("in the cave", x < 100, 7);
        tickreel_circle("walkers", 7, (float)x, 0, 1, 0xFFFFFFFF);
        tickreel_tick();
    }
    return 0;
}
