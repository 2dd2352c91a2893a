// Games that keep their loop: with a Session, and unmodified.

#include "support/catch.hpp"
#include "support/shell.hpp"
#include <csignal>
#include <tickreel/files.hpp>
#include <tickreel/recorder/request.hpp>

using tests::Outcome;
using tests::Sandbox;

namespace {

/// A person at an invisible window.
const std::string live = "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy ";

bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

#define CHECK_HAS(text, part)                                                                                \
    do {                                                                                                     \
        const std::string& whole = text;                                                                     \
        INFO(whole);                                                                                         \
        CHECK(has(whole, part));                                                                             \
    } while (false)

std::string refusal(const Sandbox& box, const std::string& command) {
    const Outcome outcome = box.run(command);
    return outcome.status == 2 ? outcome.out + outcome.err : "not refused";
}

std::string first_difference(const Outcome& outcome) {
    return outcome.json("/results/0/first_tick") + ' ' + outcome.json("/results/0/differences/0/path");
}

void await_ticks(const Sandbox& box, tests::Background& recorder, int ticks) {
    recorder.await([&] {
        const Outcome info = box.run("tickreel info a.reel --json");
        return info.status == 0 && std::stoi(info.json("/ticks")) >= ticks;
    });
}

} // namespace

TEST_CASE("a change of speed is caught on its first tick, and a harmless one is not", "[no-tsan]") {
    const auto [game, path] = GENERATE(std::pair<std::string, std::string>("crates", "40 ball.x"),
                                       std::pair<std::string, std::string>("rocks", "40 draws[1].dst.x"));
    const Sandbox box;
    box.write("script", "@ticks 400\n40 key.Right=true\n70 key.Right=false key.Space=true\n");
    box.must("tickreel record --script script -o a.reel -- " + game);
    CHECK(first_difference(box.run("tickreel verify a.reel --json -- " + game + "-faster")) == path);
    CHECK(box.run("tickreel verify a.reel -- " + game + "-rebuilt").status == 0);
    CHECK(box.run("tickreel verify a.reel -- sh -c 'true; " + game + "; true'").status == 0);
    CHECK_HAS(refusal(box, "tickreel verify a.reel"), "give its command after --");
}

TEST_CASE("the same run gives the same bytes, and its script loses nothing") {
    const std::string game = GENERATE("crates", "rocks", "walker");
    const Sandbox box;
    box.must("tickreel record --bot --ticks 300 -o a.reel -- " + game);
    box.must("tickreel record --bot --ticks 300 -o b.reel -- " + game);
    box.must("tickreel record --bot --ticks 300 --seed 2 -o c.reel -- " + game);
    CHECK(box.read("a.reel") == box.read("b.reel"));
    CHECK(box.run("tickreel diff a.reel c.reel").status == 1);
    box.must("tickreel dump a.reel --inputs | tickreel record --script - -o d.reel -- " + game);
    CHECK(box.must("tickreel dump a.reel") == box.must("tickreel dump d.reel"));
    box.must("tickreel record --from a.reel --at 10 --bot --ticks 60 -o e.reel -- " + game);
    CHECK(box.run("tickreel verify e.reel -- " + game).status == 0);
}

TEST_CASE("a person's keys, clicks and bookmark are recorded, and Ctrl-C closes the reel", "[no-tsan]") {
    const std::string game = GENERATE("crates", "rocks");
    const Sandbox box;
    const tests::Display display(box);
    auto recorder =
        box.start(display.on("HOME=$PWD exec tickreel record -o a.reel -- sh -c '" + game + "; true'"));
    await_ticks(box, recorder, 5);
    box.must(
        display.on("xdotool mousemove 700 400 keydown Right sleep 0.1 keyup Right click 1 key space key F8"));
    recorder.await([&] { return has(box.run("tickreel info a.reel").out, "\"the bug is here\""); });
    recorder.send(SIGINT);
    CHECK(recorder.wait().status == 0);
    CHECK_HAS(box.must("tickreel dump a.reel --inputs"), "Right");
    CHECK(box.run("tickreel verify a.reel -- " + game).status == 0);
    CHECK(box.run("tickreel verify a.reel -- " + game + "-rebuilt").status == 0);
    CHECK_HAS(refusal(box, "tickreel record -o b.reel -- " + game), "no display");
}

TEST_CASE("the game's own pictures are saved when a request asks for them") {
    const std::string game = GENERATE("crates", "rocks");
    const Sandbox box;
    box.must("mkdir pictures private");
    box.write("request", std::string(tickreel::as_text(
                             tickreel::encode_request({.driver = tickreel::Request::Driver::bot,
                                                       .last_tick = 3,
                                                       .pictures = box.path("pictures"),
                                                       .first_picture = 2,
                                                       .output = box.path("a.reel"),
                                                       .error_file = box.path("error")}))));
    box.must(live +
             "ASAN_OPTIONS=verify_asan_link_order=0 TICKREEL_REQUEST=request LD_PRELOAD=" TICKREEL_PRELOAD
             " " +
             game);
    CHECK(box.must("ls pictures") == "2.bmp\n3.bmp\n");
    CHECK_HAS(box.read("pictures/3.bmp"), "\xFF\xC8\x78"); // The colour of the ball, and of the ship.
}

TEST_CASE("a Session replays its input struct, values and options") {
    const Sandbox box;
    CHECK(box.must("walker") == "finished at 10\n");
    box.must("LUCK=good tickreel record -o a.reel -- walker");
    CHECK_HAS(box.must("tickreel dump a.reel --events"), "good");
    CHECK(box.run("LUCK=other tickreel verify a.reel -- walker").status == 0);
    CHECK(first_difference(box.run("tickreel verify a.reel --json --set stride=2 -- walker")) == "2 x");
    CHECK_HAS(box.must("EXTRA=1 tickreel verify a.reel -- walker"), "does not cover new fields: extra");
    CHECK_HAS(refusal(box, "tickreel verify a.reel --set strid=2 -- walker"), "does not read the option");
    box.must("FAULT=blind tickreel record -o blind.reel -- walker");
    CHECK_HAS(refusal(box, "FAULT=blind tickreel verify blind.reel -- walker"), "no field was compared");
    CHECK_HAS(box.must("echo '9 right=true boost=5000' | tickreel record --script - -o b.reel -- walker"),
              "x is small");
}

TEST_CASE("input that a game cannot take is refused with its cause") {
    const auto [line, game, cause] = GENERATE(table<std::string, std::string, std::string>({
        {"2 rihgt=true", "walker", "never read the input field \"rihgt\""},
        {"2 boost=much", "walker", "stdin:1: boost"},
        {"2 key.Left=true", "walker", "never read the input field"},
        {"2 key.Lfet=true", "rocks", "stdin:1: key.Lfet: there is no key"},
        {"2 !jump", "crates", "no such event"},
        {"2 dt=-1", "rocks", "dt is -1"},
        {"2 !file path=~/../../escaped data=x", "rocks", "is refused"},
    }));
    const Sandbox box;
    CHECK_HAS(refusal(box, "echo '" + line + "' | tickreel record --script - -o a.reel -- " + game), cause);
    CHECK(box.files().empty());
}

TEST_CASE("a crash keeps the fatal tick's input, and the replay crashes again") {
    const std::string fault = "FAULT=" + std::string(GENERATE("segfault", "kill", "throw"));
    const Sandbox box;
    if (GENERATE(false, true)) {
        box.run(fault + " LUCK=bad SELF=a.reel walker");
        tests::wait_until([&] { return box.files() == "a.reel"; });
    } else {
        const Outcome recorded = box.run(fault + " LUCK=bad tickreel record -o a.reel -- walker");
        CHECK(recorded.status == 1);
        CHECK(has(recorded.err, "own handler ran") == (fault == "FAULT=segfault"));
    }
    CHECK_HAS(box.run(fault + " tickreel verify a.reel -- walker").out, "crashed at tick 5");
    box.must("tickreel accept a.reel -- walker");
    CHECK(box.run("tickreel verify a.reel -- walker").status == 0);
}

TEST_CASE("a playtest build records by itself, whatever becomes of it") {
    const Sandbox box;
    auto endless = box.start("SELF=a.reel FAULT=endless exec walker");
    await_ticks(box, endless, 5);
    endless.send(SIGINT);
    CHECK(endless.wait().status == 128 + SIGINT);
    box.must("SELF=a.reel walker");
    CHECK(box.files() == "a-2.reel a.reel");
    CHECK(box.run("FAULT=endless tickreel verify . -- walker").status == 0);

    // A limit on the size of files is a full disk, here from the middle of tick 5.
    const std::string output =
        box.must("(trap '' XFSZ; ulimit -f 1; SELF=full.reel LUCK=$(seq 500) walker) 2>&1 | cat");
    CHECK_HAS(output, "recording has stopped");
    CHECK_HAS(output, "finished at 10");
    CHECK(box.run("tickreel info full.reel --json").json("/ticks") == "4");
}

TEST_CASE("a game in C has the same") {
    const Sandbox box;
    box.must("printf '@ticks 9\\n3 right=true' | tickreel record --script - -o a.reel -- walker-c");
    CHECK_HAS(box.must("tickreel dump a.reel --tick 2"), "bats[id=3].age = 2");
    CHECK_HAS(box.must("tickreel dump a.reel --events"), "step{foot=1}");
    CHECK(box.run("tickreel verify a.reel -- walker-c").status == 0);
    const Outcome faster = box.run("tickreel verify a.reel --json --set speed=6000 -- walker-c");
    CHECK(first_difference(faster) == "3 walker.x");
    CHECK(faster.json("/results/0/broken_invariants/0/name") == "in the cave");
}

TEST_CASE("what an unmodified game asked of the world is what its replay is told") {
    const auto [probe, seen] = GENERATE(table<std::string, std::string>({{"clocks", "slept = 3000"},
                                                                         {"waits", "rang"},
                                                                         {"sounds", "lasted = 200"},
                                                                         {"sticks", "tilt = 27000"}}));
    const Sandbox box;
    box.must(live + "PLUG=1 tickreel record -o a.reel -- sdl-probe " + probe);
    CHECK_HAS(box.must("tickreel dump a.reel"), seen);
    CHECK(box.run("tickreel verify a.reel -- sdl-probe " + probe).status == 0);
}

TEST_CASE("a script reaches a game that waits and shows nothing") {
    const Sandbox box;
    box.write("script", "@ticks 30\n3 !text text=hi\n4 mouse.x=120 mouse.left=true\n");
    box.must("tickreel record --script script -o a.reel -- sdl-probe waits");
    const std::string events = box.must("tickreel dump a.reel --events");
    for (const char* part : {"typed", "hi", "clicked", "120", "rang"}) CHECK_HAS(events, part);
}

TEST_CASE("one pixel of a framebuffer or of the window's surface counts") {
    const std::string probe = GENERATE("sdl-probe framebuffer", "sdl-probe surface");
    const Sandbox box;
    box.must(live + "tickreel record -o a.reel -- " + probe);
    CHECK(box.run("tickreel verify a.reel -- " + probe).status == 0);
    CHECK(first_difference(box.run("SPECK=1 tickreel verify a.reel --json -- " + probe)) ==
          "2 draws[0].content");
}

TEST_CASE("a replay sees the files as they were, and leaves the real ones alone", "[no-tsan]") {
    const Sandbox box;
    box.must(
        "mkdir -p home/.probe other && echo loud >home/.probe/volume && echo secret >home/.probe/unread && "
        "echo cave >level.txt && echo start >progress && echo secret >log");
    const std::string crash = GENERATE("", "CRASH=1 ");
    box.run(live + crash + "HOME=$PWD/home tickreel record -o a.reel -- sdl-probe files");
    CHECK(box.read("home/.probe/volume") + box.read("progress") == "changedchanged");
    CHECK(!has(box.must("tickreel dump a.reel --inputs"), "secret"));

    box.must("echo mine >home/.probe/volume; echo mine >progress; echo mine >log; touch home/.probe/unread");
    box.must("HOME=$PWD/other tickreel accept a.reel -- sdl-probe files");
    CHECK_HAS(box.must("tickreel dump a.reel --tick 1"), "\"loud\"");
    CHECK_HAS(box.must("tickreel dump a.reel --tick 1"), "\"start\"");
    const Outcome info = box.run("tickreel info a.reel --json");
    CHECK(info.json("/embedded_files") == R"({"./progress":"6","~/.probe/volume":"5"})");
    CHECK_HAS(info.json("/assets"), "./level.txt");
    CHECK(box.run("HOME=$PWD/home tickreel verify a.reel -- sdl-probe files").status == 0);
    CHECK(box.must("set -e; cat home/.probe/unread home/.probe/volume progress log; ls -A other") ==
          "mine\nmine\nmine\n");

    box.write("level.txt", "dungeon");
    CHECK_HAS(box.run("tickreel verify a.reel -- sdl-probe files").out, "changed asset: ./level.txt");
    CHECK_HAS(refusal(box, "rm level.txt; tickreel verify a.reel -- sdl-probe files"),
              "./level.txt is missing");
}

TEST_CASE("where the preload library cannot work, it says so") {
    const auto [command, cause] = GENERATE(table<std::string, std::string>({
        {"sdl-probe gl", "draws with OpenGL"},
        {"sdl-probe threads", "several threads"},
        {"./setgid", "is setgid"},
        {"./static", "SDL linked statically"},
        {"true", "recorded nothing"},
    }));
    const Sandbox box;
    // SDL's own file is a program's with SDL in it.
    box.must("cp $(which rocks) setgid; chmod g+s setgid; cp $(pkg-config --variable=libdir sdl2)/libSDL2.so "
             "static");
    CHECK_HAS(refusal(box, "tickreel record --bot -o a.reel -- " + command), cause);
    CHECK(box.files() == "setgid static");
}

TEST_CASE("an unmodified game that is built with AddressSanitizer plays the same", "[no-tsan]") {
    const Sandbox box;
    box.must("cc -fsanitize=address -ffp-contract=off " TICKREEL_SOURCE_DIR
             "/fixtures/rocks/rocks.c -o checked "
             "$(pkg-config --cflags --libs sdl2) -lm");
    box.must("tickreel record --bot --ticks 100 -o a.reel -- ./checked");
    CHECK(box.run("tickreel verify a.reel -- rocks").status == 0);
}

TEST_CASE("a stepped game behind a wrapper serves its own request", "[no-tsan]") {
    const Sandbox box;
    box.must("tickreel record bunnies --bot --ticks 30 -o linked.reel");
    box.must("tickreel record bunnies --bot --ticks 30 -o wrapped.reel -- sh -c 'tickreel; true'");
    CHECK(box.read("linked.reel") == box.read("wrapped.reel"));
}

TEST_CASE("a moved install finds its preload library, and serves C through pkg-config") {
    const Sandbox box;
    box.must("cmake --install " TICKREEL_BUILD_DIR " --prefix $PWD/first && mv first moved");
    box.must(
        "cc -std=c99 " TICKREEL_SOURCE_DIR "/tests/session/walker.c -o own " TICKREEL_C_FLAGS
        " $(PKG_CONFIG_PATH=$(dirname $(find moved -name tickreel.pc)) pkg-config --cflags --libs tickreel)");
    box.must("mv moved 'moved again'");
    for (const std::string game : {"./own", "rocks"})
        CHECK(box.run("'moved again/bin/tickreel' record -f --bot --ticks 5 -o a.reel -- " + game).status ==
              0);
}

TEST_CASE("a playtest's reel is closed when a wrapper delivers Ctrl-C twice") {
    const Sandbox box;
    CHECK(box.run("SELF=a.reel FAULT=doubled exec walker").status == 128 + SIGINT);
    const Outcome info = box.run("tickreel info a.reel --json");
    CHECK(info.json("/complete") + ' ' + info.json("/ticks") == "true 5");
}
