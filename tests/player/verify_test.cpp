#include "player/support.hpp"
#include <pugixml.hpp>

using tests::Outcome;

TEST_CASE("verify gives each change its verdict, with either runner") {
    const ProbeBox box(GENERATE(false, true));
    struct Case {
        std::string changes;
        int status;
        std::string first_tick, words;
    };
    for (const Case& c : std::vector<Case>{
             {"", 0, "null", "same for 400 ticks"},
             {"reorder=1", 0, "null", "same for 400 ticks"},
             {"gain=1", 0, "null", "does not cover new fields: stride"},
             {"duck=1", 0, "null", "new input fields, which keep their defaults: duck"},
             {"go_by_default=1", 0, "null", "same for 400 ticks"},
             {"nudge=350", 1, "350", "differs at tick 350 of 400 (7.0 s)\n  x   expected 341   actual 342"},
             {"mute=20", 1, "20", "event jump{x=11} is missing"},
             {"rename=1", 1, "0", "the shared fields all agree\n  now is missing: 0"},
             {"rename=1 nudge=9", 1, "0",
              "the shared fields differ too, from tick 9: x expected 0, actual 1"},
             {"breach=30", 1, "30", "invariant \"on the floor\" is broken at tick 30 (id 7)"},
             {"nudge=5 breach=30", 1, "5", "invariant \"on the floor\" is broken at tick 30"},
             {"crash=0", 1, "0", "crashed at tick 0 (SIGABRT)"},
             {"crash=333", 1, "333", "crashed at tick 333 (SIGSEGV)"},
             {"nudge=330 crash=333", 1, "330", "crashed at tick 333 (SIGSEGV)"},
             {"throw=40", 1, "40", "crashed at tick 40 (exception: no such room)"},
             {"exit=40", 1, "40", "crashed at tick 40 (exit status 0)"},
             {"done=399", 1, "400", "ends early, after tick 399"},
             {"no_jump=1", 2, "null",
              "input at tick 20 no longer fits: the game has no input field \"jump\""},
         }) {
        INFO(c.changes << (box.child ? " as a child" : ""));
        const Outcome text = box.probe("verify a.reel", c.changes),
                      json = box.probe("verify a.reel --json", c.changes);
        CHECK(text.status == c.status);
        CHECK_THAT(text.out, Contains(c.words));
        CHECK(json.status == c.status);
        CHECK(json.json("/results/0/status") == std::array{"same", "differs", "error"}.at(c.status));
        CHECK(json.json("/results/0/first_tick") == c.first_tick);
    }
    CHECK(box.must("ls -A ../tmp").empty());
}

TEST_CASE("a game that hangs fails its golden") {
    const Outcome outcome = ProbeBox(GENERATE(false, true)).probe("verify a.reel --timeout 1.5", "hang=77");
    CHECK(outcome.status == 1);
    CHECK_THAT(outcome.out, Contains("hung at tick 77"));
}

TEST_CASE("verify's JSON has the differences and the broken invariants") {
    const Outcome outcome = ProbeBox().probe("verify a.reel --json", "nudge=20 breach=30");
    CHECK(outcome.json("/results/0/reel") == "a.reel");
    CHECK(outcome.json("/results/0/differences/0/path") == "x");
    CHECK(outcome.json("/results/0/differences/0/expected") == "11");
    CHECK(outcome.json("/results/0/differences/0/actual") == "12");
    CHECK(outcome.json("/results/0/differences/1/path") == "events.jump.x");
    CHECK(outcome.json("/results/0/broken_invariants/0/name") == "on the floor");
    CHECK(outcome.json("/results/0/broken_invariants/0/tick") == "30");
}

TEST_CASE("options and assets are part of the verdict") {
    const ProbeBox box(GENERATE(false, true));
    box.must("mkdir data; echo 2 > data/level; probe record --script s.txt --set stride=3 --set level=level "
             "--assets data -o b.reel");
    CHECK(box.probe("verify b.reel --assets data").status == 0);
    CHECK(box.probe("verify a.reel --set stride=2").status == 1);
    CHECK(box.probe("verify a.reel --set stride=2 --ignore x --ignore events").status == 0);
    check_trouble(box.probe("verify b.reel"), "the asset level is missing");
    check_trouble(box.probe("verify b.reel --assets data", "no_option=1"),
                  "does not read the option \"stride\"");
    CHECK(box.probe("verify b.reel --assets data --unset stride", "no_option=1").status == 0);

    box.write("data/level", "2 and a remark");
    CHECK_THAT(box.probe("verify b.reel --assets data").out,
               Contains("same for 400 ticks\n  note: changed asset: level"));
    box.write("data/level", "5");
    CHECK_THAT(box.probe("verify b.reel --assets data").out,
               Contains("the first suspect is a changed asset: level"));
}

TEST_CASE("verify never passes what it has not compared") {
    const ProbeBox box(GENERATE(false, true));
    box.must("mkdir empty; head -c -100 a.reel > cut.reel; PROBE=stateless=1 probe record --bot --ticks 0 -o "
             "blank.reel");
    check_trouble(box.probe("verify empty"), "no reel was found");
    check_trouble(box.probe("verify a.reel empty"), "no reel was found");
    check_trouble(box.probe("verify a.reel --ignore '*'"), "no field was compared");
    check_trouble(box.probe("verify blank.reel", "stateless=1"), "no field was compared");
    check_trouble(box.probe("verify cut.reel"), "damaged after tick 299");
    CHECK(box.probe("verify cut.reel", "nudge=9").status == 1);
    check_trouble(box.run("tickreel verify a.reel"), "has no game \"probe\"");
    check_trouble(box.run("tickreel verify a.reel -- true"), "true recorded nothing");
    check_trouble(box.run("tickreel verify a.reel -- ./absent"), "cannot run ./absent");
    CHECK(box.run("tickreel verify a.reel -- sh -c 'cd / && probe; true'").status == 0);
}

TEST_CASE("each golden has a process of its own") {
    const ProbeBox box;
    box.must("mkdir -p g/deep; for n in 1 2 deep/3; do cp a.reel g/$n.reel; done; cp s.txt g/");
    CHECK(box.probe("verify g --jobs 1", "global=1").status == 0);

    box.run("probe record --bot --set crash=5 -o g/0.reel; : > g/4.reel");
    const Outcome outcome = box.probe("verify g --junit out/junit.xml");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.out, Contains("5 reels: 3 same, 1 different, 1 in error"));

    pugi::xml_document junit;
    REQUIRE(junit.load_file(box.path("out/junit.xml").c_str()));
    CHECK(junit.select_nodes("//testcase").size() == 5);
    CHECK(junit.select_node("//testcase[failure]/@name").attribute().value() == std::string("g/0.reel"));

    CHECK(box.run("for i in 1 2 3; do probe verify g --shard $i/3; done | grep -v look: | grep -o "
                  "'g/[a-z/0-9]*\\.reel' | sort")
              .out == "g/0.reel\ng/1.reel\ng/2.reel\ng/4.reel\ng/deep/3.reel\n");
}

TEST_CASE("in GitHub Actions a failure is annotated, and a reel's name stays text") {
    const ProbeBox box;
    const Outcome outcome =
        box.run("mkdir g; cp a.reel $'g/<b>,\\n::warning::|.reel'; PROBE=nudge=9 GITHUB_ACTIONS=true "
                "GITHUB_STEP_SUMMARY=summary probe verify g --json");
    CHECK(outcome.json("/results/0/first_tick") == "9");
    CHECK_THAT(outcome.err,
               Contains("::error file=g/<b>%2C\\n%3A%3Awarning%3A%3A|.reel,title=tickreel::differs at tick 9 "
                        "of 400 (0.2 s)%0A  x "));
    CHECK_THAT(box.read("summary"), Contains("0 of 1 reels") && Contains("&#60;b&#62;") && !Contains("<b>"));
}

TEST_CASE("--break stops a debugger just before the step that differs") {
    const ProbeBox box;
    const Outcome outcome = box.run(
        "PROBE=nudge=123 gdb -batch -ex run -ex 'break Probe::step' -ex continue -ex 'print this->now' "
        "-ex 'print tick.number_' --args probe verify a.reel --break");
    CHECK_THAT(outcome.out, Contains("SIGTRAP") && Contains("$1 = 122") && Contains("$2 = 123"));
    const Outcome alone = box.probe("verify a.reel --break", "nudge=123");
    CHECK(alone.status == 1);
    CHECK_THAT(alone.err, Contains("No debugger"));
}

TEST_CASE("accept rewrites a golden only when its content changes, and says what did") {
    const ProbeBox box(GENERATE(false, true));
    const std::string original = box.read("a.reel");
    CHECK_THAT(box.probe("accept a.reel", "reorder=1").out, Contains("nothing changed"));
    CHECK(box.read("a.reel") == original);

    for (const std::string changes : {"redraw=1", "gain=1", "rename=1", "nudge=9", "done=300"}) {
        INFO(changes);
        box.write("a.reel", original);
        CHECK(box.probe("accept a.reel --json", changes).json("/results/0/rewritten") == "true");
        CHECK(box.read("a.reel") != original);
        CHECK_THAT(box.probe("verify a.reel", changes).out, Contains("same") && !Contains("note"));
    }
    box.write("a.reel", original);
    CHECK_THAT(box.probe("accept a.reel --set stride=2").out,
               Contains("accepted a.reel: differs at tick 10") && Contains("x   expected 1   actual 2"));
    CHECK(box.probe("verify a.reel").status == 0);
    CHECK(box.files() == "a.reel s.txt");
}

TEST_CASE("accept refuses what would make a bad golden") {
    const ProbeBox box(GENERATE(false, true));
    const std::string original = box.read("a.reel");
    for (const auto& [changes, status, words] : std::vector<std::tuple<std::string, int, std::string>>{
             {"breach=30", 1, "invariant \"on the floor\" is broken"},
             {"unsteady=1", 1, "does not replay the same twice"},
             {"crash=30", 1, "crashed at tick 30"},
             {"no_jump=1", 2, "no input field \"jump\""},
         }) {
        const Outcome outcome = box.probe("accept a.reel", changes);
        CHECK(outcome.status == status);
        CHECK_THAT(outcome.out, Contains("REFUSED") && Contains(words));
        CHECK(box.read("a.reel") == original);
    }
    box.write("a.reel", original.substr(0, original.size() - 100));
    check_trouble(box.probe("accept a.reel"), "would lose inputs");
}

TEST_CASE("diff compares two reels without the game") {
    const ProbeBox box;
    box.must("PROBE=nudge=9 probe record --script s.txt -o b.reel; probe record --script s.txt --ticks 300 "
             "-o short.reel;"
             "PROBE=breach=3 probe record --script s.txt -o breach.reel; tickreel record bunnies --bot "
             "--ticks 1 -o other.reel");
    CHECK(box.run("tickreel diff a.reel a.reel").status == 0);
    CHECK(box.run("tickreel diff breach.reel breach.reel").status == 0);
    for (const std::string pair : {"a.reel b.reel", "a.reel short.reel", "short.reel a.reel",
                                   "a.reel breach.reel", "breach.reel a.reel"})
        CHECK(box.run("tickreel diff " + pair).status == 1);
    const Outcome outcome = box.run("tickreel diff a.reel b.reel --json");
    CHECK(outcome.json("/first_tick") == "9");
    CHECK(outcome.json("/differences/0/path") == "x");
    check_trouble(box.run("tickreel diff a.reel other.reel"), "the games differ");
    check_trouble(box.run("head -c -9 a.reel > cut.reel; tickreel diff a.reel cut.reel"),
                  "the second reel is damaged");
}

TEST_CASE("a bunny that is one unit faster fails on its first hop, until that is accepted") {
    const tests::Sandbox box;
    box.must("tickreel record bunnies --bot --ticks 300 -o a.reel");
    const Outcome failure = box.run("tickreel verify a.reel --set speed=121 --json");
    CHECK(failure.status == 1);

    // The first tick on which any bunny has moved, as the reel itself tells it.
    const std::string moved =
        box.must("tickreel dump a.reel | awk '/^tick/ {t=$2} /^  bunnies.*\\]\\.pos/ "
                 "{if ($1 in p && p[$1] != $3 && !n++) printf \"%s %s\", t, $1; p[$1]=$3}'");
    CHECK(failure.json("/results/0/first_tick") + ' ' + failure.json("/results/0/differences/0/path") ==
          moved);

    box.must("tickreel accept a.reel --set speed=121");
    CHECK(box.run("tickreel verify a.reel").status == 0);
}
