// A limit on the size of files stands in for a full disk.

#include "robust/support.hpp"

using tests::Outcome;

namespace {

/// Room for 1 KiB in each file, which is up to 100 ticks of a journal. What is printed is under no limit.
Outcome run_cramped(const tests::Sandbox& box, const std::string& command) {
    return box.run("set -o pipefail; (ulimit -f 1; " + command + ") 2>&1 | cat");
}

/// The reel has what fitted, and does not blame the game.
void check_what_is_left(const WalkBox& box) {
    CHECK(box.ticks("a.reel") > 20);
    CHECK_THAT(box.must("tickreel info a.reel"), Contains("the reel is cut off") && Contains("full disk"));
    box.must(box.with_game("accept a.reel"));
    CHECK(box.run(box.with_game("verify a.reel")).status == 0);
}

} // namespace

TEST_CASE("a person plays on when the disk is full", "[no-tsan]") {
    const WalkBox box(EACH_KIND);
    CAPTURE(box.kind);
    const Outcome play = run_cramped(box, "LAST=120 " + box.with_game("record -o a.reel"));
    CHECK(play.status == 2);
    CHECK_THAT(play.out, Contains("recording has stopped, and the game goes on: cannot write") &&
                             Contains("played to tick 120") && Contains("is in a.reel"));
    check_what_is_left(box);
}

TEST_CASE("the bot stops when the disk is full", "[no-tsan]") {
    const WalkBox box(EACH_KIND);
    CAPTURE(box.kind);
    box.write("script", "@ticks 9999\n");
    const Outcome play = run_cramped(box, box.with_game("record --script script -o a.reel"));
    CHECK(play.status == 2);
    CHECK_THAT(play.out, Contains("recording has stopped: cannot write") && Contains("is in a.reel"));
    check_what_is_left(box);
}

TEST_CASE("a playtest build plays on, even if the message cannot be written either") {
    const WalkBox box("session");
    box.write("log", std::string(2000, ' '));
    const Outcome play = run_cramped(box, "SDL_VIDEODRIVER=dummy SELF=a.reel LAST=120 session-walk 2>>log");
    CHECK(play.status == 0);
    CHECK_THAT(play.out, Contains("played to tick 120"));
    check_what_is_left(box);
}

TEST_CASE("an unmodified game plays on when there is no room for its private files", "[no-tsan]") {
    const WalkBox box("preload");
    const Outcome play = run_cramped(box, "READ=/dev/urandom LAST=20 " + box.with_game("record -o a.reel"));
    CHECK_THAT(play.out, Contains("recording has stopped") && Contains("played to tick 20"));
    CHECK(box.ticks("a.reel") == 5);
}

TEST_CASE("a golden stays as it is when there is no room for the new one") {
    const tests::Sandbox box;
    box.must("probe record --bot -o a.reel");
    const std::string golden = box.read("a.reel");
    for (const std::string command : {"accept a.reel --set stride=2", "export a.reel -o a.html"})
        CHECK(run_cramped(box, "probe " + command).status == 2);
    CHECK(box.read("a.reel") == golden);
    CHECK(box.files() == "a.reel");
}
