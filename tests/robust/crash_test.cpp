// However a game ends, its reel keeps what was played.

#include "robust/support.hpp"
#include <csignal>

using tests::Outcome;

namespace {

/// The fatal input comes in the second chunk.
const std::string script = "@ticks 400\n10 key.Right=true\n320 key.Right=false\n330 key.Space=true\n";

/// Every command takes `a.reel`, with the status that suits a reel of a failure, or of one that is cut off.
void check_every_command(const WalkBox& box, const std::string& fault) {
    const bool failed = !fault.empty();
    for (const auto& [command, status] : std::vector<std::pair<std::string, int>>{
             {"tickreel dump a.reel", 0},
             {"tickreel export a.reel -o a.html", 0},
             {box.with_game("export a.reel --tick 5 -o a.png"), 0},
             {box.with_game("view a.reel --screenshot b.png"), 0},
             {box.with_game("verify a.reel"), failed ? 1 : 2},
             {box.with_game("audit a.reel"), 0},
             {box.with_game("shrink a.reel -o small.reel"), failed ? 1 : 0},
             {box.with_game("record --from a.reel --at 5 --bot --ticks 5 -o b.reel"), 0},
         }) {
        const Outcome outcome = box.run(fault + command);
        CAPTURE(command, outcome.out, outcome.err);
        CHECK(outcome.status == status);
    }
    CHECK_THAT(box.run("tickreel diff a.reel a.reel").out,
               Contains(failed ? "in both, the game crashed" : "the first reel is cut off"));
    box.must(box.with_game("accept a.reel"));
    CHECK(box.run(box.with_game("verify a.reel")).status == 0);
}

} // namespace

TEST_CASE("a crash keeps every input, runs the game's handler, and comes again in the replay") {
    const WalkBox box(EACH_KIND);
    auto [fault, handler, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"segfault", "raise", "SIGSEGV"},
        {"segfault", "exit", "exit status 3"},
        {"abort", "raise", "SIGABRT"},
        {"throw", "", "SIGABRT"},
        {"kill", "", "SIGKILL"},
        {"exit", "", "exit status 4"},
    }));
    if (fault == "throw" && (box.kind == "stepped" || box.kind == "child")) cause = "exception: no such room";
    CAPTURE(box.kind, fault, handler);
    const std::string faulty = "FAULT=" + fault + " HANDLER=" + handler + ' ';
    const std::string crash = "the game crashed at tick 330 (" + cause + ')';
    box.write("script", script);

    const Outcome recording = box.run(faulty + box.with_game("record --script script -o a.reel"));
    CHECK(recording.status == 1);
    if (!handler.empty()) CHECK_THAT(recording.err, Contains("own handler ran"));
    CHECK(box.files() == "a.reel script");
    CHECK_THAT(box.must("tickreel info a.reel"), Contains("incomplete: " + crash));
    CHECK_THAT(box.must("tickreel dump a.reel --inputs"),
               Contains(script.substr(script.find("10 ")) + "@ticks 330\n"));
    CHECK_THAT(box.run(faulty + box.with_game("verify a.reel")).out, Contains(crash));
    if (fault == "abort") check_every_command(box, faulty);
}

TEST_CASE("when the recorder is killed too, the journal has every tick that was seen") {
    const WalkBox box(EACH_KIND);
    CAPTURE(box.kind);
    tests::Background play = box.start("exec " + box.with_game("record -o a.reel"));
    int seen = 0;
    play.await([&] { return (seen = box.ticks("a.reel")) > 10; });
    play.send(SIGKILL);
    play.wait();
    CHECK(box.ticks("a.reel") >= seen);
    CHECK_THAT(box.must("tickreel info a.reel"),
               Contains("incomplete: the reel is cut off") && Contains("kill"));
    check_every_command(box, "");
}

TEST_CASE("Ctrl-C closes the reel, and then the game's own handler runs") {
    const WalkBox box(EACH_KIND);
    const auto [driver, handler, signal] = GENERATE(table<std::string, std::string, int>({
        {"", "", SIGINT},
        {"", "", SIGTERM},
        {"", "raise", SIGINT},
        {"", "exit", SIGINT},
        {"", "return", SIGINT},
        {"--bot --ticks 999999999", "raise", SIGINT},
    }));
    CAPTURE(box.kind, driver, handler, signal);
    tests::Background play =
        box.start("HANDLER=" + handler + " exec " + box.with_game("record -o a.reel " + driver));
    play.await([&] { return box.ticks("a.reel") > 3; });
    play.send(signal);
    const Outcome recording = play.wait();
    CHECK(recording.status == 0);
    if (!handler.empty()) CHECK_THAT(recording.err, Contains("own handler ran"));
    CHECK(box.files() == "a.reel");
    CHECK(box.run(box.with_game("verify a.reel")).status == 0);
}

TEST_CASE("a game that catches its exception and returns an error keeps the input that made it") {
    const WalkBox box(GENERATE(as<std::string>(), "session", "preload"));
    const std::string faulty = "FAULT=throw CATCH=yes ", crash = "crashed at tick 330 (exit status 5)";
    box.write("script", script);
    CHECK_THAT(box.run(faulty + box.with_game("record --script script -o a.reel")).out, Contains(crash));
    CHECK_THAT(box.must("tickreel dump a.reel --inputs"), Contains("330 key.Space=true"));
    CHECK_THAT(box.run(faulty + box.with_game("verify a.reel")).out, Contains(crash));
}

TEST_CASE("an unmodified game that saves on its way out still replays") {
    const WalkBox box("preload");
    const std::string files = "READ=progress SAVE=progress ";
    box.write("progress", "first");
    SECTION("when it ends by itself") {
        box.must(files + "LAST=9 " + box.with_game("record -o a.reel"));
        CHECK(box.read("progress") == "saved");
        CHECK(box.run(files + "LAST=9 " + box.with_game("verify a.reel")).status == 0);
    }
    SECTION("after Ctrl-C") {
        tests::Background play =
            box.start(files + "HANDLER=return exec " + box.with_game("record -o a.reel"));
        play.await([&] { return box.ticks("a.reel") > 6; });
        play.send(SIGINT);
        CHECK(play.wait().status == 0);
        CHECK(box.run(files + box.with_game("verify a.reel")).status == 0);
    }
}

TEST_CASE("a playtest build that exits from its Ctrl-C handler has not crashed", "[no-tsan]") {
    const WalkBox box("session");
    tests::Background play = box.start("SDL_VIDEODRIVER=dummy SELF=a.reel HANDLER=exit exec session-walk");
    play.await([&] { return box.ticks("a.reel") > 3; });
    play.send(SIGINT);
    CHECK(play.wait().status == 3);
    tests::wait_until([&] { return box.files() == "a.reel"; });
    CHECK(box.run(box.with_game("verify a.reel")).status == 0);
}

TEST_CASE("a playtest build's crash handler may exit") {
    const WalkBox box("session");
    tests::Background play = box.start("SDL_VIDEODRIVER=dummy SELF=a.reel HANDLER=exit exec session-walk");
    play.await([&] { return box.ticks("a.reel") > 3; });
    play.send(SIGSEGV);
    CHECK(play.wait().status == 3);
    tests::wait_until([&] { return box.files() == "a.reel"; });
    CHECK_THAT(box.must("tickreel info a.reel"), Contains("incomplete: the game crashed"));
}
