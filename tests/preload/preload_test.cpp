// Habits of real games that the preload library has to follow.

#include "support/catch.hpp"
#include "support/shell.hpp"
#include <algorithm>
#include <unistd.h>

namespace {

/// The game in its folder, with two saves of which `a` is the newer.
struct GameBox : tests::Sandbox {
    explicit GameBox(const std::string& habit) : game(" --timeout 20 -- ./habits " + habit) {
        must("cp $(which habits) .; mkdir saves maps; printf 4 >saves/a.sav; printf 5 >saves/b.sav; "
             "printf 7 >level; printf 8 >maps/cave; printf 3 >progress; "
             "touch -d 2030-01-01 saves/a.sav; touch -d 2020-01-01 saves/b.sav");
    }

    /// What the game printed. Without options, a person plays it.
    [[nodiscard]] std::string record(const std::string& options = "") const {
        const tests::Outcome outcome =
            run("SDL_VIDEODRIVER=dummy tickreel record -f -o ../a.reel " + options + game);
        INFO(outcome.out << outcome.err);
        REQUIRE(outcome.status == 0);
        return outcome.out + outcome.err;
    }

    [[nodiscard]] std::string snapshot() const { return must("find . -printf '%p %s %T@ %n\\n' | sort"); }

    void check_replay() const {
        const std::string before = snapshot();
        const tests::Outcome outcome = run("tickreel verify ../a.reel" + game);
        INFO(outcome.out << outcome.err);
        CHECK(outcome.status == 0);
        CHECK(snapshot() == before);
    }

    std::string game;
};

} // namespace

TEST_CASE("a game sees the same whoever plays, and only a person changes its files") {
    const auto [habit, seen] = GENERATE(table<std::string, std::string>({
        {"fork", "[1][2][3]"},
        {"glob", "[2][3][4]"},
        {"loose", "[0][111][222]"},
        {"nftw", "[45][451][4512]"},
        {"rearrange", "[8]"},
        {"folders", "[4][6][8]"},
        {"failures", "[4][5][3]"},
        {"chdir", "[7][7][7]"},
        {"pid", "[1][1][1]"},
        {"paths", "[2][11][22]"},
        {"newest", "[4][4][9]"},
        {"pixel", "[1][2][3]"},
        {"worker", "[0][0][0]"},
        {"timed-worker", "[1][1][1]"},
    }));
    INFO(habit);
    const GameBox box(habit);
    const std::string before = box.snapshot();
    CHECK_THAT(box.record("--bot"), Contains(seen));
    CHECK(box.snapshot() == before);
    box.check_replay();

    const std::string reel = box.read("../a.reel");
    CHECK_THAT(box.record("--bot"), Contains(seen));
    CHECK((box.read("../a.reel") == reel));

    CHECK_THAT(box.record(), Contains(seen));
    box.check_replay();
}

TEST_CASE("a replay lists the saves that lay beside the game when it was recorded") {
    const GameBox box("loose");
    box.write("then.sav", "1");
    CHECK_THAT(box.record(), Contains("[111][222][333]"));
    box.must("rm then.sav; touch since.sav later.sav");
    box.check_replay();
}

TEST_CASE("a replay has the folder that the game wrote to, though this machine has not") {
    const GameBox box("picture");
    box.must("mkdir shots");
    CHECK_THAT(box.record(), Contains("[1][2][3]"));
    box.must("rm -r shots");
    box.check_replay();
}

TEST_CASE("a file that the game could not write to is no more writable in a replay") {
    GameBox box("scores");
    const std::string plain = box.game;
    if (geteuid() == 0) box.game = " -- setpriv --bounding-set -dac_override ./habits scores";
    box.must("chmod -R a-w saves");
    CHECK_THAT(box.record(GENERATE("", "--bot")), Contains("[-1][4][-1]"));
    box.must("chmod -R u+w saves");
    box.game = plain;
    box.check_replay();
}

TEST_CASE("any calls on files come out as they do without tickreel") {
    const std::string game = "file-calls " + std::to_string(GENERATE(range(17, 29)));
    INFO(game);
    const GameBox plain("");
    GameBox recorded("");
    recorded.game = " -- " + game;
    const std::string truth = plain.run("SDL_VIDEODRIVER=dummy " + game).err;
    REQUIRE(std::ranges::count(truth, '\n') == 40);
    for (const char* driver : {"--bot", ""}) {
        CHECK_THAT(recorded.record(driver), Contains(truth));
        recorded.check_replay();
    }
}

TEST_CASE("a fork is a caveat") { CHECK_THAT(GameBox("fork").record("--bot"), Contains("other programs")); }

TEST_CASE("the static constructors of a game's library are part of the recording") {
    const GameBox box("engine");
    CHECK_THAT(box.record(), Contains("]["));
    box.write("engine.log", "precious");
    box.check_replay();
}

TEST_CASE("a wait times out by the game's clock, whether its date is past or to come") {
    const GameBox box("timeouts");
    CHECK_THAT(box.record(GENERATE("--bot --seed 1", "--bot --seed 399999999")), Contains("[540][540][540]"));
    box.check_replay();
}

TEST_CASE("a timer ends a wait, and another timer does not") {
    const GameBox box("timer");
    CHECK_THAT(box.record("--bot"), Contains("[100][200][300]"));
    box.check_replay();
    CHECK_THAT(box.record(), Contains("[100]"));
    box.check_replay();
}

TEST_CASE("Ctrl-C in a sleep keeps the file that the game has just overwritten") {
    const GameBox box("stopped");
    CHECK_THAT(box.record(), !Contains("[3][3][3]"));
    CHECK(box.read("progress") == "4");
    box.check_replay();
}
