#include "pong.hpp"
#include <tickreel/catch2.hpp>

using namespace tickreel;

TEST_CASE("the rally replays") { CHECK_THAT("goldens/rally.reel", Replays<Pong>()); }

TEST_CASE("the ball stays in court for 10,000 ticks") {
    Play<Pong> play({.seed = 3, .bot = true});
    CHECK_THAT(play.run_to(10'000), KeepsInvariants());
}

TEST_CASE("a bat at the top misses the first ball") {
    Play<Pong> play({.script = "1 up=true"});
    CHECK_THAT(play.run_to(200), Emits("miss").at(190));
    CHECK(play.game().bat == 0);
}
