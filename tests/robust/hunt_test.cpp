// audit, explore and shrink on faulty games that keep their loop.

#include "robust/support.hpp"

using tests::Outcome;

TEST_CASE("audit names the fault of a game with a loop", "[no-sanitizer]") {
    const auto [kind, fault, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"session", "clock", "wall-clock"},
        {"session", "chance", "unseeded-random"},
        {"session", "memory", "uninitialised-memory"},
        {"preload", "memory", "uninitialised-memory"},
    }));
    CAPTURE(kind, fault);
    const WalkBox box(kind);
    box.must("echo '7 key.Space=true' | " + box.with_game("record --script - --ticks 10 -o a.reel"));
    const Outcome audit = box.run("FAULT=" + fault + ' ' + box.with_game("audit a.reel --json"));
    CHECK(audit.status == 1);
    CHECK(audit.json("/findings/0/cause") == cause);
    CHECK(audit.json("/findings/0/tick") + ' ' + audit.json("/findings/0/path") == "7 walk.luck");
}

TEST_CASE("explore finds the crash of a game with a loop, and shrink leaves only what it needs") {
    const WalkBox box(GENERATE("session", "preload"));
    CAPTURE(box.kind);
    const auto faulty = [&](const std::string& command) {
        return box.run("FAULT=far " + box.with_game(command));
    };
    CHECK(faulty("explore -o found --runs 20 --ticks 200").status == 1);
    CHECK_THAT(faulty("verify found").out, Contains("SIGABRT"));

    box.write("script", "5 key.Left=true\n20 key.Right=true mouse.x=9\n90 key.Space=true\n");
    CHECK(faulty("record --script script -o long.reel").status == 1);
    CHECK(faulty("shrink long.reel -o short.reel").status == 1);
    CHECK(box.ticks("short.reel") == 10);
    CHECK_THAT(box.must("tickreel dump short.reel --inputs"), !Contains("Left") && !Contains("mouse"));
}
