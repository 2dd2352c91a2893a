#include "support/catch.hpp"
#include "support/shell.hpp"

using tests::Sandbox;

namespace {

const std::string live = "SDL_VIDEODRIVER=dummy ";

} // namespace

TEST_CASE("one more of an observed name is a difference, also from the first tick") {
    const Sandbox box;
    box.must("tickreel record --bot -o a.reel -- session-habits enemies=abc");
    CHECK(box.run("tickreel verify a.reel -- session-habits enemies=abc").status == 0);
    const tests::Outcome more = box.run("tickreel verify a.reel --json -- session-habits enemies=abcd");
    CHECK(more.status == 1);
    CHECK(more.json("/results/0/differences/0/path") == "enemy#4");
}

TEST_CASE("a game replays, from its reel and from its script, whatever its habit") {
    const std::string habit = GENERATE("mouse", "pause", "quit");
    CAPTURE(habit);
    const Sandbox box;
    box.must(live + "tickreel record -o a.reel -- session-habits " + habit);
    CHECK(box.run("tickreel verify a.reel -- session-habits " + habit).status == 0);
    box.must("tickreel dump --inputs a.reel | tickreel record --script - -o b.reel -- session-habits " +
             habit);
    CHECK(box.run("tickreel diff a.reel b.reel").status == 0);
}

TEST_CASE("a quit that the game pushes reaches it under the bot") {
    const Sandbox box;
    CHECK_THAT(box.run("tickreel record --bot -o a.reel -- session-habits quit").err,
               Contains("saved at tick 6"));
    CHECK(box.run("tickreel verify a.reel -- session-habits quit").status == 0);
}

TEST_CASE("a playtest build keeps SDL's clean quit") {
    CHECK(Sandbox().must(live + "SELF=a.reel session-habits terminated") == "saved at tick 6\n");
}

TEST_CASE("dt leaves out the ticks that did not ask for it") {
    CHECK(Sandbox().must(live + "session-habits dt") == "dt 0.017\ndt 0.017\n");
}
