#include "player/probe.hpp"
#include "player/support.hpp"
#include <tickreel/catch2.hpp>

using namespace tickreel;

namespace {

struct Changed {
    explicit Changed(const char* changes) { setenv("PROBE", changes, 1); }
    ~Changed() { unsetenv("PROBE"); }
    Changed(const Changed&) = delete;
    Changed& operator=(const Changed&) = delete;
};

template <class Matcher, class T> std::string failure_of(const T& subject, const Matcher& matcher) {
    return matcher.match(subject) ? "it matched" : matcher.describe();
}

} // namespace

TEST_CASE("Replays gives verify's report, and survives the game") {
    const ProbeBox box;
    CHECK_THAT(box.path("a.reel"), Replays<Probe>());
    CHECK_THAT(failure_of(box.path("a.reel"), Replays<Probe>({.set = {{"stride", "2"}}})),
               Contains("differs at tick 10 of 400 (0.2 s)\n  x   expected 1   actual 2"));
    CHECK_THAT(failure_of("absent.reel", Replays<Probe>()), Contains("cannot read absent.reel"));
    const Changed crashing("crash=33");
    CHECK_THAT(failure_of(box.path("a.reel"), Replays<Probe>()), Contains("crashed at tick 33 (SIGSEGV)"));
}

TEST_CASE("Play runs a script, and shows states and events") {
    Play<Probe> play({.set = {{"stride", "2"}}, .script = "@seed 4\n1 go=true\n5 jump=true\n6 jump=false"});
    CHECK(play.field("seed") == "4");
    CHECK(play.run_until(100, [](const Probe& game) { return game.x == 14; }));
    CHECK(play.tick() == 7);
    CHECK_FALSE(play.run_until(10, [](const Probe& game) { return game.x < 0; }));
    CHECK_THAT(play, Emits("jump").at(5).with("x", "10") && KeepsInvariants());
    CHECK_THAT(failure_of(play, Emits("jump").at(6)), Contains("tick 5: jump{x=10}"));
    CHECK_THAT(play, !Emits("jump").with("x", "11"));
    CHECK_THROWS_WITH(play.field("z"), Contains("no field z"));
    CHECK_THROWS_WITH(play.field("sede"), Contains("did you mean \"seed\"?"));
}

TEST_CASE("Play does not hide a game that fails") {
    const Changed faulty("breach=3 throw=9");
    Play<Probe> play;
    CHECK_THAT(play.run_to(8), !KeepsInvariants());
    CHECK_THAT(Catch::Detail::stringify(play), Contains("\"on the floor\" is broken at tick 3"));
    CHECK_THROWS_WITH(play.run_to(20), Contains("crashed at tick 9 (exception: no such room)"));
    CHECK_THROWS_WITH(Play<Probe>({.script = "1 og=true"}).run_to(1),
                      Contains("script:1: the game has no input field"));
}
