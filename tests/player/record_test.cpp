#include "player/support.hpp"
#include <csignal>

using tests::Outcome;

TEST_CASE("one run gives one file, whoever supplies the input and whichever runner runs it") {
    const ProbeBox box;
    const auto [program, game] = GENERATE(std::pair<std::string, std::string>("probe", ""),
                                          std::pair<std::string, std::string>("tickreel", "bunnies"));
    const std::string record = program + " record " + game;
    box.must(record + " --bot --seed 9 --ticks 700 -o 1.reel && " + record +
             " --bot --seed 9 --ticks 700 -o 2.reel");
    box.must("tickreel record " + game + " --bot --seed 9 --ticks 700 -o 3.reel -- " + program);
    box.must("tickreel dump 1.reel --inputs | " + record + " --script - -o 4.reel");
    box.must(record + " --from 1.reel --at 700 --bot --ticks 700 -o 5.reel");
    box.must(record + " --bot --seed 10 --ticks 700 -o 6.reel");
    for (const std::string name : {"2.reel", "3.reel", "4.reel", "5.reel"})
        CHECK(box.read(name) == box.read("1.reel"));
    CHECK(box.must("tickreel dump 6.reel --inputs | tail -n 9") !=
          box.must("tickreel dump 1.reel --inputs | tail -n 9"));
}

TEST_CASE("the bot keeps to an enum's names") {
    const ProbeBox box;
    box.must("probe record --bot -o b.reel");
    CHECK(box.must("probe dump b.reel --inputs | grep -o 'gear=[0-9-]*' | sort -u") == "gear=1\ngear=4\n");
}

TEST_CASE("a script spells any input, and dump prints it back") {
    const ProbeBox box;
    const std::string script =
        "# probe\n@seed 5\n@set stride=2\n"
        "3 go=true chat=\"a \\\"b\\\" # é\\n\" orders.size=2 orders[0].x=0.1 orders[1].x=-1e+30\n"
        "3 !bookmark name=\"the bug\"\n4 orders.size=0 target.has_value=true target=-7\n@ticks 6\n";
    box.write("t.txt", script);
    box.must("probe record --script t.txt -o b.reel");
    CHECK(box.must("probe dump b.reel --inputs") == script);
    CHECK(box.must("probe dump b.reel --tick 5") == "tick 5\n  seed = 5\n  x = 6\n  now = 5\n  chat = \"a "
                                                    "\\\"b\\\" # é\\n\"\n  target = -7\n  y = -1e+30\n");
    CHECK(box.run("probe dump b.reel --json").json("/ticks/5/state/x") == "6");
    CHECK(box.must("probe dump a.reel --events") == "20 jump{x=11}\n");
    CHECK_THAT(box.must("probe info b.reel"),
               Contains("\"the bug\" at tick 3") && Contains("stride=2") && Contains("crash=-1 (default)"));

    const Outcome flags =
        box.probe("record --script t.txt --seed 6 --set stride=3 --ticks 9 -o c.reel --json");
    CHECK(flags.json("/seed") + flags.json("/options/stride") + flags.json("/ticks") +
              flags.json("/complete") ==
          "639true");
}

TEST_CASE("a script as people type and save it records the same reel") {
    const ProbeBox box;
    box.write("t.txt", GENERATE(as<std::string>(),
                                "\xEF\xBB\xBF@ticks 400\r\n10 go=true\r\n20 jump=true\r\n21 jump=false",
                                "@ticks 400\r10 go=true\r20 jump=true\r21 jump=false\r",
                                "\n  # a remark\n0 go=false\n010\tgo = TRUE # run\n20\xC2\xA0jump=1  \n21 "
                                "jump=0\n21 go=true\n@ticks=400\n\n",
                                "@ticks,400,\n10,go=true,\n,,\n20;jump=true\n21,jump=false,go=true\n"));
    box.must("probe record --script t.txt -o b.reel; iconv -t UTF-16 s.txt > u.txt; probe record --script "
             "u.txt -o c.reel");
    CHECK(box.read("b.reel") == box.read("a.reel"));
    CHECK(box.read("c.reel") == box.read("a.reel"));
}

TEST_CASE("a bad script line is named, and no file is touched") {
    const ProbeBox box(GENERATE(false, true));
    const std::string original = box.read("a.reel");
    for (const auto& [line, words] : std::vector<std::pair<std::string, std::string>>{
             {"500 og=true", "the game has no input field \"og\""},
             {"5 Jmup=true", "the game has no input field \"Jmup\" (its fields: go, gear, chat, orders.size, "
                             "target.has_value, jump); did you mean \"jump\"?"},
             {"5 go=maybe", "go: \"maybe\" is not true or false"},
             {"5 gear=1.5", "gear: \"1.5\" is not a whole number"},
             {"5 orders.size=1 orders[0].x=1,5", "\"5\" is not field=value"},
             {"5 orders.size=99999999999", "orders.size goes up to 4096"},
             {"5 go", "\"go\" is not field=value"},
             {"5 chat=\"open", "a quote is not closed"},
             {"5 !fire", "the game takes no input event \"fire\""},
             {"2 go=true", "tick 2 comes after tick 3"},
             {"-4 go=true", "a line starts with a tick"},
             {"@sed 4", "@sed is unknown"},
             {"@seed x", "\"x\" is not a whole number"},
         }) {
        box.write("t.txt", "# first\n3 go=true\n" + line + "\n");
        check_trouble(box.probe("record --script t.txt -o b.reel"), "t.txt:3: " + words);
        check_trouble(box.probe("record --script t.txt -o a.reel --force"), "t.txt:3: " + words);
    }
    CHECK(box.files() == "a.reel s.txt t.txt");
    CHECK(box.read("a.reel") == original);
}

TEST_CASE("bad arguments get one message and status 2") {
    const ProbeBox box;
    for (const auto& [arguments, words] : std::vector<std::pair<std::string, std::string>>{
             {"record --bot -o a.reel", "a.reel exists"},
             {"record --bot -o absent/b.reel", "cannot write"},
             {"record --bot -o b.reel --set strid=2", "does not read the option \"strid\" (its options: "
                                                      "crash, level, stride); did you mean \"stride\"?"},
             {"record --bot -o b.reel --set stride=fast", "option stride: \"fast\" is not a whole number"},
             {"record --bot -o b.reel --set stride", "--set: \"stride\" is not KEY=VALUE"},
             {"record --bot -o b.reel --ticks -1", "--ticks: \"-1\" is not a whole number"},
             {"record --bot -o b.reel --wat", "--wat"},
             {"record pong --bot -o b.reel", "has no game \"pong\""},
             {"record --script absent.txt -o b.reel", "cannot read absent.txt"},
             {"record --script a.reel -o b.reel", "a.reel:1:"},
             {"record --from a.reel --at 401 --bot -o b.reel", "past the end"},
             {"record -o b.reel", "there is no display"},
             {"dump a.reel --tick 401", "its last is 400"},
             {"verify a.reel --shard 0/2", "--shard"},
             {"", "name a command"},
         }) {
        INFO(arguments);
        check_trouble(box.probe(arguments), words);
    }
    CHECK(box.files() == "a.reel s.txt");
    CHECK_THAT(box.probe("info absent.reel --json").json("/error"), Contains("absent.reel"));
    CHECK(box.probe("record --bot --ticks 5 -o a.reel --force --json").json("/ticks") == "5");
}

TEST_CASE("every command says what is wrong with a file that is no reel") {
    const ProbeBox box;
    std::string newer = box.read("a.reel");
    newer[8] = 99;
    box.write("newer.reel", newer);
    box.write("empty.reel", "");
    box.write("lfs.reel", "version https://git-lfs.github.com/spec/v1\n");
    for (const std::string command :
         {"info ", "dump ", "verify ", "accept ", "diff a.reel ", "record --bot -o b.reel --from "}) {
        check_trouble(box.probe(command + "absent.reel"), "cannot read absent.reel: No such file");
        check_trouble(box.probe(command + "empty.reel"), "empty.reel is empty");
        check_trouble(box.probe(command + "s.txt"), "s.txt is not a reel");
        check_trouble(box.probe(command + "newer.reel"), "newer.reel has format version 99");
        check_trouble(box.probe(command + "lfs.reel"), "git lfs pull");
    }
}

TEST_CASE("--from takes over part-way") {
    const ProbeBox box(GENERATE(false, true));
    box.write("t.txt", "101 go=false\n@ticks 150");
    CHECK(box.probe("record --from a.reel --at 100 --script t.txt -o b.reel").status == 0);
    CHECK(box.run("probe diff a.reel b.reel --json").json("/first_tick") == "101");
    check_trouble(box.probe("record --from a.reel --at 120 --script t.txt -o c.reel"),
                  "t.txt:1: the script takes over at tick 121");
}

TEST_CASE("a crash leaves one file with every input, which accept completes once the game is mended") {
    const ProbeBox box(GENERATE(false, true));
    const std::string fault = GENERATE("crash=350", "throw=350", "exit=350");
    box.write("t.txt", "10 go=true\n350 jump=true\n@ticks 400\n");
    const Outcome recording = box.probe("record --script t.txt -o b.reel", fault);
    CHECK(recording.status == 1);
    CHECK_THAT(recording.out, Contains("crashed at tick 350"));
    CHECK(box.files() == "a.reel b.reel s.txt t.txt");
    CHECK(box.run("probe info b.reel --json").json("/complete") == "false");
    CHECK_THAT(box.must("probe dump b.reel --inputs"), Contains("350 jump=true\n@ticks 350"));

    CHECK_THAT(box.probe("verify b.reel", fault).out, Contains("FAIL b.reel: the game crashed at tick 350"));
    CHECK(box.probe("verify b.reel").status == 1);
    CHECK(box.probe("accept b.reel").status == 0);
    CHECK_THAT(box.probe("verify b.reel").out, Contains("same for 350 ticks"));
}

TEST_CASE("record reports a broken invariant, and still succeeds") {
    const Outcome outcome = ProbeBox().probe("record --script s.txt -o b.reel", "breach=3");
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, Contains("\"on the floor\" is broken at tick 3"));
}

TEST_CASE("Ctrl-C closes the reel, and SIGKILL loses no input") {
    const ProbeBox box;
    const int signal = GENERATE(SIGINT, SIGTERM, SIGKILL);
    const std::string command = GENERATE("probe record --bot --ticks 999999 -o b.reel",
                                         "tickreel record --bot --ticks 999999 -o b.reel -- probe");
    tests::Background recording = box.start("PROBE=slow=1 exec " + command);
    const auto ticks = [&] {
        const Outcome info = box.run("probe info b.reel --json");
        return info.status == 0 ? std::stoi(info.json("/ticks")) : 0;
    };
    recording.await([&] { return ticks() > 20; });
    const int seen = ticks();
    recording.send(signal);
    CHECK(recording.wait().status == (signal == SIGKILL ? 128 + SIGKILL : 0));
    CHECK(ticks() >= seen);
    if (signal == SIGKILL) {
        check_trouble(box.probe("verify b.reel"), "is cut off");
        CHECK(box.probe("accept b.reel").status == 0);
    }
    CHECK(box.probe("verify b.reel").status == 0);
    CHECK(box.files() == "a.reel b.reel s.txt");
}

TEST_CASE("an interrupted bot does not replace a reel") {
    const ProbeBox box;
    const std::string original = box.read("a.reel");
    tests::Background recording =
        box.start("PROBE=slow=1 exec probe record --bot --ticks 999999 -o a.reel --force");
    recording.await([&] { return box.run("test $(cat *.journal | wc -c) -gt 500").status == 0; });
    recording.send(SIGINT);
    check_trouble(recording.wait(), "a.reel is as it was");
    CHECK(box.read("a.reel") == original);
}

TEST_CASE("play with real keys and mouse verifies without a display") {
    const ProbeBox box;
    const tests::Display display(box);
    const auto play = [&](const std::string& command, const std::string& title, const std::string& moves,
                          const std::string& last_input) {
        tests::Background game = box.start(display.on(command + " --force -o b.reel"));
        const auto inputs = [&] { return box.run("tickreel dump b.reel --inputs").out; };
        game.await([&] {
            return box.run(display.on("xdotool search --name '^" + title + " - .* FPS'")).status == 0;
        });
        box.must(display.on("w=$(xdotool search --name '^" + title + "'); xdotool windowfocus --sync $w " +
                            moves));
        game.await([&] { return inputs().find(last_input) != std::string::npos; });
        box.run(display.on("xdotool key ctrl+q"));
        CHECK(game.wait().status == 0);
        return inputs();
    };

    SECTION("the sample game") {
        CHECK_THAT(play("tickreel record bunnies", "bunnies",
                        "mousemove --window $w 300 200 click 1 key Left key F8", "!bookmark"),
                   Contains("mouse.x=300 mouse.y=200") && Contains("bomb=true") && Contains("left=true"));
        CHECK_THAT(box.must("tickreel dump b.reel --events"), Contains("drop{"));
        CHECK(box.run("tickreel verify b.reel").status == 0);
    }
    SECTION("a game without a view, whose mouse is in its scene's coordinates") {
        CHECK_THAT(
            play("probe record", "probe", "key Right mousemove --window $w 480 270 click 1", "target="),
            Contains("go=true") && Contains("target=148"));
        CHECK(box.run("probe verify b.reel").status == 0);
    }
}
