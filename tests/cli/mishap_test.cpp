// Ordinary slips and surroundings, none of which may lose a reel or pass for success.

#include "player/support.hpp"

using tests::Outcome;

TEST_CASE("a recording that fails before it has begun leaves the old reel") {
    const ProbeBox box(GENERATE(false, true));
    const auto [arguments, changes] = GENERATE(table<std::string, std::string>({
        {"--from a.reel", "crash=10"},
        {"--from a.reel", "done=10"},
        {"", "crash=0"},
    }));
    const std::string original = box.read("a.reel");
    const Outcome outcome = box.probe("record --bot -o a.reel --force " + arguments, changes);
    CAPTURE(arguments, changes);
    CHECK(outcome.status != 0);
    CHECK(box.read("a.reel") == original);
    if (!arguments.empty()) CHECK_THAT(outcome.err, Contains("tick 10, before the take-over at tick 400"));
}

TEST_CASE("--junit without its file does not write over a golden") {
    const ProbeBox box;
    box.must("cp a.reel b.reel");
    check_trouble(box.run("probe verify --junit *.reel"), "would write over a.reel");
    CHECK(box.read("a.reel") == box.read("b.reel"));
}

TEST_CASE("a folder's search takes each golden once, and nothing else") {
    const ProbeBox box;
    box.must("ln -s . x && ln -s . y");
    CHECK(box.probe("verify . --report report", "nudge=5").status == 1);
    CHECK(box.must("probe verify .") == box.must("probe verify ./a.reel"));
}

TEST_CASE("a path in square brackets is a path") {
    const ProbeBox box;
    box.must("mkdir old '[old]' && cp a.reel old && mv a.reel '[old]/b.reel'");
    CHECK(box.probe("verify '[old]' --json").json("/results/0/reel") == "[old]/b.reel");
}

TEST_CASE("results that cannot be written are trouble") {
    check_trouble(ProbeBox().run("probe verify a.reel >/dev/full"), "cannot write the results");
}

TEST_CASE("a printed command keeps the timeout") {
    CHECK_THAT(ProbeBox().probe("verify a.reel --timeout 60", "nudge=5").out,
               Contains("probe accept a.reel --timeout 60\n"));
}

TEST_CASE("a comparison that fails is not shown as no difference") {
    const ProbeBox box;
    box.write("cut.reel", box.read("a.reel").substr(0, box.read("a.reel").size() - 60));
    CHECK_THAT(box.must("probe export a.reel cut.reel -o a.html"), Contains("is damaged"));
    CHECK_THAT(box.must("probe export a.reel a.reel --ignore '*' -o a.html"),
               Contains("no field was compared"));
}

TEST_CASE("two crashes on one tick differ by their cause") {
    const ProbeBox box;
    CHECK(box.probe("record --from a.reel --bot -o b.reel", "crash=330").status == 1);
    CHECK(box.probe("record --from a.reel --bot -o c.reel", "throw=330").status == 1);
    CHECK(box.run("probe diff b.reel c.reel").status == 1);
}

TEST_CASE("two reels are not the same in the states that a crash has taken") {
    const ProbeBox box;
    for (const auto& [reel, changes] :
         {std::pair<std::string, std::string>("b.reel", "crash=330"), {"c.reel", "crash=330 nudge=320"}}) {
        CHECK(box.probe("record --from a.reel --bot -o " + reel, changes).status == 1);
        CHECK(box.probe("verify --report . " + reel, changes).status == 1);
    }
    check_trouble(box.run("probe diff b.reel c.reel"), "there is no state to compare");
    CHECK(box.run("probe diff b.actual.reel b.actual.reel").status == 0);
    CHECK(box.run("probe diff b.actual.reel c.actual.reel --json").json("/first_tick") == "320");
}

TEST_CASE("a golden with a field that differs in every run can be accepted") {
    const ProbeBox box;
    CHECK_THAT(box.probe("verify a.reel --ignore '*x'", "unsteady=1 done=300").out,
               Contains("probe accept a.reel --ignore '*x'\n"));
    CHECK_THAT(box.probe("accept a.reel --ignore '*x'", "unsteady=1 done=300").out, Contains("accepted"));
    CHECK_THAT(box.probe("accept a.reel --ignore '*x'", "unsteady=1 done=300").out,
               Contains("nothing changed"));
}

TEST_CASE("a link to a folder of goldens that is not there is an error") {
    check_trouble(ProbeBox().run("ln -s ../gone shared && probe verify ."), "./shared");
}

TEST_CASE("an empty GITHUB_STEP_SUMMARY is none") {
    CHECK(ProbeBox().run("GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY= probe verify a.reel").status == 0);
}

TEST_CASE("a renamed input does not make a bug look mended") {
    const ProbeBox box(GENERATE(false, true));
    check_trouble(box.probe("shrink a.reel -o b.reel", "no_jump=1"), R"(no input field "jump")");
    check_trouble(box.probe("explore --from a.reel -o found --runs 1", "no_jump=1"),
                  R"(no input field "jump")");
}

TEST_CASE("an audit that has compared nothing, or a damaged reel, clears nothing") {
    const ProbeBox box;
    box.write("cut.reel", box.read("a.reel").substr(0, box.read("a.reel").size() - 60));
    check_trouble(box.probe("audit a.reel", "crash=0"), "crashed at tick 0");
    check_trouble(box.probe("audit a.reel --ignore '*'", "crash=350"), "no field was compared");
    check_trouble(box.probe("audit cut.reel", "nudge=5"), "is damaged");
}

TEST_CASE("a game that nobody plays has an empty stdin") {
    const ProbeBox box;
    box.must("echo typed | tickreel verify a.reel -- sh -c 'cat > heard; exec probe'");
    CHECK(box.read("heard").empty());
}
