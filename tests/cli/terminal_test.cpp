#include "player/support.hpp"

namespace {

const std::string at_once = "export TICKREEL_PROGRESS_DELAY=0; ", erase_line = "\r\x1b[K";

/// All that the command writes to a pseudo-terminal.
std::string on_terminal(const tests::Sandbox& box, const std::string& command) {
    box.write("command", command);
    return box.run("unset NO_COLOR; TERM=xterm script --quiet --command 'bash command' /dev/null").out;
}

} // namespace

TEST_CASE("colour is for a terminal that wants it") {
    const ProbeBox box;
    const std::string plain = "ok   a.reel", verify = "probe verify a.reel 2>/dev/null";
    CHECK_THAT(on_terminal(box, verify), Contains("\x1b[32mok  \x1b[0m a.reel"));
    CHECK_THAT(on_terminal(box, "PROBE=nudge=5 " + verify), Contains("\x1b[31mFAIL\x1b[0m a.reel"));
    CHECK_THAT(on_terminal(box, "NO_COLOR= " + verify), Contains("\x1b[32m"));
    for (const std::string& command : {"NO_COLOR=1 " + verify, "TERM=dumb " + verify, verify + " | cat"})
        CHECK_THAT(on_terminal(box, command), Contains(plain) && !Contains("\x1b"));
}

TEST_CASE("work that outlasts the delay shows its progress, apart from its results") {
    const auto [arguments, line] = GENERATE(table<std::string, std::string>({
        {"record --bot -o b.reel --force", " s] recording: "},
        {"verify a.reel", " s] verifying 1 of 1: a.reel"},
        {"accept a.reel", " s] accepting 1 of 1: a.reel"},
        {"diff a.reel a.reel", " s] comparing: tick 0"},
        {"export a.reel -o a.html", " s] exporting: tick 0"},
        {"audit a.reel", " s] auditing: trying "},
        {"explore -o found --runs 3 --ticks 50", " s] exploring: "},
        {"shrink a.reel -o b.reel --force --set crash=30", " s] shrinking: down to "},
    }));
    const ProbeBox box;
    const tests::Outcome logged = box.run(at_once + "probe " + arguments);
    CHECK_THAT(logged.err, Contains(line) && !Contains("\x1b") && !Contains("\r"));
    CHECK_THAT(logged.out, !Contains(" s] "));
    CHECK_THAT(box.run("TICKREEL_PROGRESS_DELAY=3600 probe " + arguments).err, !Contains(" s] "));

    const std::string screen = on_terminal(box, at_once + "probe " + arguments);
    REQUIRE_THAT(screen, Contains(line));
    const std::size_t erased = screen.find(erase_line, screen.rfind(" s] "));
    REQUIRE(erased != std::string::npos);
    CHECK_THAT(screen.substr(erased), Contains("\n")); // The result comes after that.
}

TEST_CASE("a terminal shows how far a stuck game has come, without being asked") {
    const auto [arguments, line] = GENERATE(table<std::string, std::string>({
        {"verify b.reel --timeout 0", "verifying 1 of 1: b.reel, tick 750"},
        {"verify b.reel --timeout 0 -- probe", "verifying 1 of 1: b.reel, tick 300"},
        {"accept b.reel --timeout 0", "accepting 1 of 1: b.reel, tick 300"},
        {"record --bot --ticks 900 -o c.reel --timeout 0", "tick 300 of 900"},
    }));
    const ProbeBox box;
    box.must("probe record --bot --ticks 900 -o b.reel");
    box.write("screen", "");
    tests::Background stuck = box.start(
        "PROBE=hang=750 TERM=xterm exec script --quiet --flush --command 'probe " + arguments + "' screen");
    const std::string wanted = line + "\x1b";
    CHECK_NOTHROW(stuck.await([&] { return box.read("screen").find(wanted) != std::string::npos; }));
}

TEST_CASE("a delay that is no number is refused") {
    check_trouble(ProbeBox().run("TICKREEL_PROGRESS_DELAY=soon probe verify a.reel"),
                  "TICKREEL_PROGRESS_DELAY");
}
