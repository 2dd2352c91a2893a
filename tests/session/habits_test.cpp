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
    const std::string habit = GENERATE("mouse", "pause", "quit", "key", "peek", "blocked");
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

TEST_CASE("an event that the game has begun or ceased to push is a difference") {
    const std::string habit = GENERATE("quit", "key");
    const Sandbox box;
    box.must(live + "tickreel record -o plain.reel -- session-habits none");
    CHECK(box.run("tickreel verify plain.reel -- session-habits " + habit).status == 1);
    box.must("tickreel record --bot -o pushed.reel -- session-habits " + habit);
    CHECK(box.run("tickreel verify pushed.reel -- session-habits " + habit).status == 0);
    if (habit == "key") CHECK(box.run("tickreel verify pushed.reel -- session-habits none").status == 1);
}

TEST_CASE("a Session may be a global") {
    const Sandbox box;
    box.must("GLOBAL=1 tickreel record --bot -o a.reel -- session-habits enemies=ab");
    CHECK(box.run("tickreel verify a.reel -- session-habits enemies=ab").status == 0);
}

TEST_CASE("a failure is the game's crash, however it ends the process") {
    const auto [habit, crash] = GENERATE(table<std::string, std::string>({
        {"fatal", "crashed at tick 5 (SIGABRT)"},
        {"handled", "crashed at tick 5 (exit status 0)"},
        {"no-assets", "crashed at tick 1 (exit status 1)"},
    }));
    const Sandbox box;
    CHECK(box.run("tickreel record --bot -o a.reel -- session-habits " + habit).status == 1);
    CHECK_THAT(box.run("tickreel verify a.reel -- session-habits " + habit).out, Contains(crash));
}

TEST_CASE("a person is told of a game that ends before its first tick, or has a second Session") {
    const Sandbox box;
    CHECK_THAT(box.run(live + "tickreel record -o a.reel -- session-habits no-assets").err,
               Contains("ended before its first tick"));
    CHECK_THAT(box.run(live + "tickreel record -o a.reel -- session-habits levels").err,
               Contains("ended with the first Session"));
}

TEST_CASE("a playtest that hangs keeps that tick when Ctrl-C ends it") {
    const Sandbox box;
    box.run(live + "SELF=a.reel session-habits stuck");
    CHECK_THAT(box.run("tickreel info a.reel").out, Contains("hung at tick 5"));
}

TEST_CASE("playtests that start together each get a reel") {
    const Sandbox box;
    box.must("for copy in $(seq 8); do " + live + "SELF=a.reel session-habits none & done; wait");
    CHECK_THAT(box.must("tickreel verify . -- session-habits none"), Contains("8 reels: 8 same"));
}

TEST_CASE("a playtest build keeps SDL's clean quit") {
    CHECK(Sandbox().must(live + "SELF=a.reel session-habits terminated") == "saved at tick 6\n");
}

TEST_CASE("dt leaves out the ticks that did not ask for it") {
    CHECK(Sandbox().must(live + "session-habits dt") == "dt 0.017\ndt 0.017\n");
}
