#include "support/catch.hpp"
#include "support/shell.hpp"
#include <csignal>
#include <fmt/format.h>

using tests::Outcome;

namespace {

/// Runs the games of traps.cpp with either runner.
struct TrapBox : tests::Sandbox {
    explicit TrapBox(bool as_child = false) : child(as_child) {}

    [[nodiscard]] Outcome traps(const std::string& arguments) const {
        return run(child ? "tickreel " + arguments + " -- traps" : "traps " + arguments);
    }
    [[nodiscard]] Outcome explore(const std::string& fault, const std::string& more) const {
        return traps("explore pit -o found --json --set fault=" + fault + ' ' + more);
    }
    void record(const std::string& fault, const std::string& script) const {
        write("script", script);
        run("traps record pit --script script -o long.reel -f --set fault=" + fault);
    }
    /// The lines of a reel's script that come after its set-up.
    [[nodiscard]] std::string inputs(const std::string& reel) const {
        return must("traps dump " + reel + " --inputs | grep -v '^#\\|^@se'");
    }

    bool child;
};

} // namespace

TEST_CASE("explore finds each bug of the museum") {
    const tests::Sandbox box;
    const std::filesystem::path museum = TICKREEL_SOURCE_DIR "/fixtures/bugs";
    int exhibits = 0;
    for (const std::string game : {"bunnies", "berserk", "maze", "train"}) {
        for (const auto& file : std::filesystem::directory_iterator(museum / game)) {
            if (file.path().extension() != ".reel") continue;
            const std::string bug = file.path().stem();
            CAPTURE(bug);
            ++exhibits;
            const Outcome found = box.run(
                fmt::format("tickreel explore {} -o . --first --runs 5000 --json --set bug={}", game, bug));
            REQUIRE(found.status == 1);
            const Outcome replay = box.run("tickreel verify --json " + found.json("/findings/0/reel"));
            CHECK(replay.json("/results/0/broken_invariants/0/name") == found.json("/findings/0/name"));
            CHECK(replay.json("/results/0/difference_count") == "0");
        }
        CHECK(box.run("tickreel explore " + game + " -o clean --runs 100").status == 0);
    }
    CHECK(exhibits == 12);
    CHECK(box.must("ls clean").empty());
}

TEST_CASE("explore gets deep into a game") {
    const TrapBox box;
    CHECK(box.traps("explore vault -o . --first --runs 10000 --set length=16").status == 1);
    CHECK(box.traps("explore dungeon -o . --first --runs 20000").status == 1);
}

TEST_CASE("explore writes one reel for each distinct failure, with either runner") {
    const TrapBox box(GENERATE(false, true));
    CHECK(box.explore("two", "--runs 60").status == 1);
    CHECK(box.must("ls found") == "east-is-safe.reel\nno-early-jump.reel\n");
    CHECK(box.inputs("found/no-early-jump.reel") == "1 jump=true\n@ticks 1\n");

    const Outcome crashes = box.explore("crashes", "--runs 60");
    CHECK(box.must("ls found | grep crash | sort -V") == "crash-sigsegv.reel\ncrash-sigsegv-2.reel\n");
    CHECK(crashes.json("/findings/0/site") != crashes.json("/findings/1/site"));

    CHECK(box.explore("throw", "--runs 30").json("/findings/0/name") == "exception: no floor at 5");
    CHECK(box.must("ls found | grep -c exception") == "1\n");
    CHECK(box.explore("exit", "--runs 30 --first").json("/findings/0/name") == "exit status 3");
}

TEST_CASE("explore finds a hang") {
    const TrapBox box;
    const Outcome found = box.explore("hang", "--runs 100 --first --timeout 2");
    CHECK(found.json("/findings/0/kind") == "hang");
    CHECK(found.json("/findings/0/ticks") == "5");
}

TEST_CASE("a known hang does not stop the runs of a game that is slow to set up") {
    const TrapBox box;
    box.write("script", "1 right=true jump=true\n@ticks 5\n");
    box.must("traps record pit --script script -o a.reel");
    const auto ticks = [&](const std::string& set_up_ms) {
        return box
            .explore("hang", "--from a.reel --runs 12 --ticks 9 --timeout 1.5 --set set_up_ms=" + set_up_ms)
            .json("/ticks");
    };
    CHECK(ticks("300") == ticks("0"));
}

TEST_CASE("explore tries seeds, the ends of ranges and lists") {
    const TrapBox box;
    CHECK(box.explore("seed", "--runs 2000 --first").json("/findings/0/seed") == "50");
    CHECK(box.explore("aim", "--runs 50 --first").status == 1);
    CHECK(box.inputs("found/the-aim-is-inside.reel") == "1 aim=100000\n@ticks 1\n");
    CHECK(box.explore("orders", "--runs 200 --first").status == 1);
}

TEST_CASE("globals, threads, printing and flukes cause no finding") {
    const TrapBox box;
    const Outcome chatter = box.explore("chatter", "--runs 200");
    CHECK(chatter.status == 0);
    CHECK(chatter.json("/runs") == "200");
    CHECK_THAT(chatter.err, !Contains("step"));

    const Outcome threads = box.explore("thread", "--runs 40 --ticks 100");
    CHECK(threads.json("/runs") + threads.json("/unconfirmed") == "40[]");
    CHECK_THAT(threads.out, !Contains("hang"));

    box.record("once", "@ticks 700\n");
    box.write("spare", ""); // For the replay that checks the reel's inputs.
    box.write("token", "");
    const Outcome fluke = box.explore("once", "--runs 2 --from long.reel");
    CHECK(fluke.status == 0);
    CHECK(fluke.json("/unconfirmed/0/name") == "it never happens");
}

TEST_CASE("a search is the same on any number of cores, and shards share it out") {
    const TrapBox box;
    const Outcome first = box.explore("two", "--runs 300 --seed 7 --jobs 1");
    CHECK(box.explore("two", "--runs 300 --seed 7 --jobs 5").out == first.out);
    CHECK(box.explore("two", "--runs 300 --seed 8").json("/ticks") != first.json("/ticks"));

    const Outcome odd = box.explore("seed", "--runs 601 --shard 1/2"),
                  even = box.explore("seed", "--runs 601 --shard 2/2");
    CHECK(odd.json("/runs") + ' ' + even.json("/runs") == "301 300");
    CHECK(odd.status == 0);
    CHECK(even.status == 1);
}

TEST_CASE("explore goes on from the reels that it is given") {
    const TrapBox box;
    box.record("secret", "5000 aim=-12345\n@ticks 5001\n");
    box.must("traps record vault --bot --ticks 5 -o other.reel");
    CHECK(box.explore("secret", "--runs 200").status == 0);
    CHECK(box.traps("explore pit -o found --from . --runs 2000 --first").status == 1);
    CHECK_THAT(box.inputs("found/no-secret.reel"), Contains("aim=-12345") && Contains("@ticks 3\n"));
}

TEST_CASE("Ctrl-C keeps what explore has found") {
    const TrapBox box;
    tests::Background search =
        box.start("exec traps explore pit -o found --json --set fault=aim --seconds 600");
    search.await([&] { return std::filesystem::exists(box.path("found/the-aim-is-inside.reel")); });
    search.send(SIGINT);
    const Outcome outcome = search.wait();
    CHECK(outcome.status == 1);
    CHECK(outcome.json("/interrupted") + outcome.json("/findings/0/name") == "truethe aim is inside");
}

TEST_CASE("three presses in 100,000 ticks of the bot's play are all that is left") {
    const TrapBox box;
    box.must("traps record tripwire --bot --ticks 100000 -o bot.reel");
    box.must(
        R"((traps dump bot.reel --inputs | grep '^[0-9]'; printf '%s\n' '20000 a=true' '20005 a=false' )"
        R"('61000 b=true' '61005 b=false' '99990 c=true') | sort -sn | traps record tripwire --script - -o long.reel)");
    CHECK(box.traps("shrink long.reel -o short.reel").status == 1);
    CHECK(box.inputs("short.reel") == "1 a=true\n2 b=true\n3 c=true\n@ticks 3\n");
}

TEST_CASE("shrink keeps to its failure, and accept makes the result a golden") {
    const TrapBox box(GENERATE(false, true));
    // Cutting the wait would bring the jump into the first 25 ticks, which is another failure.
    box.record("two", "100 right=true aim=5\n150 left=true\n200 jump=true\n@ticks 300\n");
    const Outcome shrunk = box.traps("shrink long.reel -o short.reel --json");
    CHECK(shrunk.json("/findings/0/name") + shrunk.json("/findings/0/inputs") == "east is safe2");
    CHECK(box.inputs("short.reel") == "1 right=true\n26 jump=true\n@ticks 26\n");
    CHECK(box.run("traps verify short.reel").status == 1);
    box.must("export TRAPS_MENDED=1; traps accept short.reel && traps verify short.reel");
    CHECK(box.run("TRAPS_MENDED=1 traps shrink long.reel -o none.reel").status == 0);
    CHECK_FALSE(std::filesystem::exists(box.path("none.reel")));

    // Without the walk east, the game would crash by the same signal in another place.
    box.record("crashes", "1 right=true\n40 left=true right=false\n50 left=false\n60 jump=true\n");
    CHECK(box.traps("shrink long.reel -o short.reel --force").status == 1);
    CHECK_THAT(box.inputs("short.reel"),
               Contains("right=true") && !Contains("left") && Contains("@ticks 5\n"));
}

TEST_CASE("shrink rounds numbers, and keeps the failure that is asked for") {
    const TrapBox box;
    box.record("two", "1 jump=true\n2 jump=false right=true\n90 jump=true\n");
    CHECK(box.traps("shrink long.reel -o early.reel --json").json("/findings/0/name") == "no early jump");
    CHECK(box.traps("shrink long.reel -o east.reel --failure east --json").json("/findings/0/name") ==
          "east is safe");
    CHECK_THAT(box.traps("shrink long.reel -o x.reel --failure west").err,
               Contains("none of the reel's failures"));

    box.record("far", "1 aim=99999\n2 aim=7\n50 aim=78661\n");
    CHECK(box.traps("shrink long.reel -o far.reel").status == 1);
    CHECK_THAT(box.inputs("far.reel"), Contains("aim=80000"));
}

TEST_CASE("explore and shrink name the cause of any trouble") {
    const TrapBox box;
    box.record("aim", "9 aim=100000\n");
    box.write("cut.reel", box.read("long.reel").substr(0, box.read("long.reel").size() / 2));
    const auto [arguments, words] = GENERATE(table<std::string, std::string>({
        {"explore -o found", "name a game"},
        {"explore pit -o found --runs 0", "--runs: \"0\" is not more than 0"},
        {"explore pit -o found --set speed=1", "does not read the option \"speed\""},
        {"explore pit -o long.reel", "cannot make the folder"},
        {"explore vault -o found --from long.reel", "has no reel of \"vault\""},
        {"explore -o found -- ./absent", "cannot run ./absent"},
        {"shrink long.reel -o long.reel", "give --force"},
        {"shrink long.reel -o absent/short.reel", "no such folder"},
        {"shrink cut.reel -o short.reel", "damaged"},
    }));
    const Outcome outcome = box.traps(arguments);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, Contains(words));
}

TEST_CASE("a failure that the bot's first run meets has a scene to look at") {
    const tests::Sandbox box;
    CHECK(box.run("tickreel explore maze --set bug=stacked-tweens -o found --runs 1").status == 1);
    CHECK_THAT(box.must("tickreel info found/sections-never-overlap.reel"), !Contains("without a scene"));
}

TEST_CASE("the kit's refusal in a tick is a crash, whose inputs are kept") {
    const TrapBox box;
    box.record("misuse", "1 right=true jump=true\n@ticks 9");
    CHECK_THAT(box.must("traps info long.reel"), Contains("crashed at tick 5 (exception: a lattice needs"));
}

TEST_CASE("the bot changes a variant's alternative, and needs its ranges to name fields") {
    const TrapBox box;
    CHECK(box.traps("record foreman --bot -o a.reel --set 'range=aim[*]'").status == 0);
    CHECK(box.traps("verify a.reel").status == 0);
    CHECK_THAT(box.inputs("a.reel"), Contains("order.index=1") && Contains("order.index=0"));
    for (const std::string range : {"aim", "aim.z"})
        CHECK_THAT(box.traps("record foreman --bot -o b.reel --set range=" + range).err,
                   Contains("which its Input does not have"));
}
