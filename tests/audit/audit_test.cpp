#include "support/catch.hpp"
#include "support/shell.hpp"
#include <fmt/format.h>

namespace {

/// A folder with `a.reel`, 40 ticks of one of the faulty games.
struct Desync : tests::Sandbox {
    explicit Desync(std::string_view game) {
        must(fmt::format("desync record {} --bot --ticks 40 -o a.reel", game));
    }
};

/// Such as "wall-clock luck; ".
std::string findings_of(const tests::Outcome& audit) {
    std::string all;
    std::size_t at = 0;
    for (int i = 0; (at = audit.out.find("\"advice\"", at + 1)) != std::string::npos; ++i)
        all += fmt::format("{} {}; ", audit.json(fmt::format("/findings/{}/cause", i)),
                           audit.json(fmt::format("/findings/{}/path", i)));
    return all;
}

} // namespace

TEST_CASE("audit names each fault's cause and field, and no other") {
    const auto [game, cause] = GENERATE(table<std::string, std::string>({
        {"missing-field", "unsaved-state"},
        {"hash-order", "unsaved-state"},
        {"static-counter", "global-state"},
        {"stale-cache", "global-state"},
        {"unset-member", "uninitialised-memory"},
        {"pointer-order", "address-order"},
        {"frame-timer", "wall-clock"},
        {"time-seed", "wall-clock"},
        {"random-device", "unseeded-random"},
        {"random-file", "unseeded-random"},
        {"bare-rand", "unseeded-random"},
        {"screen-shake", "draw-changes-state"},
        {"process-id", "unknown"},
    }));
    CAPTURE(game);
    const tests::Outcome audit = Desync(game).run("desync audit a.reel --json");
    CHECK(audit.status == 1);
    CHECK(findings_of(audit) == cause + " luck; ");
    CHECK(audit.json("/findings/0/tick") ==
          (game == "missing-field" || game == "screen-shake" ? "11" : "10"));
}

TEST_CASE("audit tells two faults apart, in a child too") {
    CHECK(findings_of(Desync("two-faults").run("tickreel audit a.reel --json -- desync")) ==
          "wall-clock started; unsaved-state luck; ");
}

TEST_CASE("audit tells float drift from another path") {
    const Desync box("sine");
    const tests::Outcome masked = box.run("desync audit a.reel");
    CHECK_THAT(masked.out, Contains("this is float drift") || Contains("no FMA to mask"));

    box.must("probe record --bot --ticks 40 -o p.reel");
    const tests::Outcome other = box.run("probe audit p.reel --json --against 'PROBE=nudge=30 probe'");
    CHECK(findings_of(other) == "platform x; ");
    CHECK(other.json("/findings/0/tick") == "30");
    CHECK(other.json("/findings/0/drift") == "false");
    CHECK(box.run("probe audit p.reel --against false").status == 2);
}

TEST_CASE("audit finds nothing in clean games, and says what it could not try") {
    const Desync box("clean");
    CHECK(box.run("desync audit a.reel").status == 0);
    CHECK(box.run("desync audit missing.reel").status == 2);

    const tests::Outcome unheld = box.run("tickreel audit a.reel -- env -u LD_PRELOAD desync");
    CHECK(unheld.status == 0);
    CHECK_THAT(unheld.out, Contains("skipped: wall-clock: the program takes no preloaded library"));

    box.must("probe record --bot --ticks 40 --set crash=20 -o crash.reel || test $? = 1");
    const tests::Outcome crash = box.run("probe audit crash.reel");
    CHECK(crash.status == 0);
    CHECK_THAT(crash.out, Contains("crashed at tick 20") && Contains("the game has no View"));

    for (const char* game : {"berserk", "bunnies", "maze", "train"}) {
        box.must(fmt::format("tickreel record {0} --bot --ticks 60 -o {0}.reel", game));
        CHECK_THAT(box.run(fmt::format("tickreel audit {}.reel", game)).out,
                   Contains("no finding in 60 ticks"));
    }
}

TEST_CASE("audit takes games that keep their loop, and unmodified programs") {
    const std::string game = GENERATE("crates", "rocks");
    const tests::Sandbox box;
    box.must("tickreel record --bot --ticks 40 -o a.reel -- " + game);
    const tests::Outcome audit = box.run("tickreel audit a.reel -- " + game);
    CHECK(audit.status == 0);
    CHECK_THAT(audit.out, Contains("clear:   uninitialised-memory, wall-clock") &&
                              Contains("skipped: unsaved-state: a game with its own loop"));
}

TEST_CASE("audit's heap bears threads that start together") {
    CHECK_NOTHROW(tests::Sandbox().must("for run in $(seq 100); do LD_PRELOAD='" TICKREEL_AUDIT_SHIM
                                        "' racing-threads || exit; done"));
}

TEST_CASE("verify says whether the game changed or is not deterministic") {
    for (const char* game : {"frame-timer", "random-device", "process-id"}) {
        const tests::Outcome verify = Desync(game).run("desync verify a.reel");
        CHECK_THAT(verify.out, Contains("the game is not deterministic") && Contains("desync audit a.reel") &&
                                   !Contains("desync accept"));
    }
    const tests::Sandbox box;
    box.must("probe record --bot --ticks 40 -o a.reel");
    for (const char* change : {"nudge=30", "crash=30"})
        CHECK_THAT(box.run(fmt::format("PROBE={} probe verify a.reel", change)).out,
                   Contains("the game's behaviour changed") && !Contains("probe audit"));
}
