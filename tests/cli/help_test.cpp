#include "player/support.hpp"
#include <fmt/format.h>
#include <sstream>

TEST_CASE("every command's help has an example, and the example works") {
    const std::string program = GENERATE("probe", "tickreel");
    const tests::Sandbox box;
    box.must(program + " record " + (program == "probe" ? "" : "bunnies") + " --bot --ticks 60 -o old.reel");
    box.must("mkdir goldens && for name in new crash actual goldens/crowd; do cp old.reel $name.reel; done");

    std::istringstream names(
        box.must(program + " --help | awk '/^[A-Za-z]/ { listed = tolower($1) == \"subcommands:\" } "
                           "listed && /^  [a-z]/ { print $1 }'"));
    int commands = 0;
    for (std::string name; names >> name; ++commands) {
        const std::string help = box.must(fmt::format("{} {} --help", program, name)), mark = "Example: ";
        INFO(help);
        REQUIRE_THAT(help, Contains(fmt::format("{}{} {} ", mark, program, name)));
        CHECK(help.ends_with('\n'));
        const std::size_t start = help.find(mark) + mark.size();
        std::string example = help.substr(start, help.find('\n', start) - start);
        if (name == "view") example += " --screenshot window.png";
        if (name == "explore") example += " --runs 2 --ticks 20";
        if (name == "export") example += " --size 100x100 --hide 'game picture'";
        CHECK_NOTHROW(box.must(example));
    }
    CHECK(commands == 11);
}

TEST_CASE("--version gives the project's") {
    CHECK(tests::Sandbox().must("probe --version") == "tickreel " TICKREEL_VERSION "\n");
}

TEST_CASE("without a display, a person is pointed to the bot, and no empty reel is left in its way") {
    const tests::Sandbox box;
    for (const std::string game : {"false", "rocks", "crates"}) {
        check_trouble(box.run("tickreel record -o a.reel -- " + game),
                      "no display to play on: give --script or --bot");
        CHECK(box.files().empty());
    }
    CHECK_THAT(box.run("tickreel record --bot -o a.reel -- false").err,
               Contains("error") && !Contains("display"));
}

TEST_CASE("a slip of the keys gets a suggestion, and a word that is like nothing gets none") {
    const auto [arguments, message] = GENERATE(table<std::string, std::string>({
        {"verfiy a.reel", R"(there is no command "verfiy"; did you mean "verify"?)"},
        {"--json ifno a.reel", R"(did you mean "info"?)"},
        {"help verify", R"(did you mean "--help"?)"},
        {"frobnicate", R"(there is no command "frobnicate"; see tickreel --help)"},
        {"--verison", R"(tickreel has no flag "--verison"; did you mean "--version"?)"},
        {"verify a.reel --jnit a.xml", R"(verify has no flag "--jnit"; did you mean "--junit"?)"},
        {"verify a.reel --shrad=1/2", R"(verify has no flag "--shrad"; did you mean "--shard"?)"},
        {"record --bot --ouptut a.reel", R"(did you mean "--output"?)"},
        {"record --bot --tick 5 -o a.reel", R"(did you mean "--ticks"?)"},
        {"info a.reel --bot", R"(info has no flag "--bot"; see tickreel info --help)"},
        {"record --bot", "--output is required; see tickreel record --help"},
        {"record bunies --bot -o a.reel", R"(did you mean "bunnies"?)"},
        {"record bunnies --bot -o a.reel --set sped=1", R"(did you mean "speed"?)"},
        {"record bunnies --script - -o a.reel <<< '1 rihgt=true'", R"(did you mean "right"?)"},
    }));
    check_trouble(tests::Sandbox().run("tickreel " + arguments), message);
}

TEST_CASE("a name that may be another reel's gets a suggestion, and leaves the verdict alone") {
    const auto [arguments, status, note] = GENERATE(table<std::string, int, std::string>({
        {"verify a.reel --set speed=121 --ignore bunies", 1, R"(left nothing out; did you mean "bunnies"?)"},
        {"verify a.reel --set speed=121 --ignore pos", 1, R"(did you mean "bunnies[*].pos"?)"},
        {"verify a.reel --set speed=121 --ignore 'bunnies[*].pos.x'", 1, ""},
        {"verify a.reel --unset sped", 0, R"(the reel has no option "sped"; did you mean "speed"?)"},
        {"accept a.reel --unset sped", 0, R"(the reel has no option "sped"; did you mean "speed"?)"},
        {"verify a.reel --unset speed --unset gravity", 0, ""},
        {"export a.reel -o a.html --hide trail", 0, R"(did you mean "trails"?)"},
        {"export a.reel -o a.html --hide trails", 0, ""},
    }));
    const tests::Sandbox box;
    box.must("tickreel record bunnies --bot --ticks 100 --set speed=120 -o a.reel");
    const tests::Outcome outcome = box.run("tickreel " + arguments);
    CAPTURE(arguments);
    CHECK(outcome.status == status);
    if (note.empty())
        CHECK_THAT(outcome.out + outcome.err, !Contains("did you mean"));
    else
        CHECK_THAT(outcome.out + outcome.err, Contains(note));
}
