// Users' folders and locales.

#include "robust/support.hpp"

using tests::Outcome;

TEST_CASE("a decimal-comma locale changes nothing in a reel, nor in what is made of it") {
    static const tests::Sandbox locales;
    if (locales.files().empty()) locales.must("localedef -i de_DE -f ISO-8859-1 ./de_DE");
    const std::string german = "export LOCPATH='" + locales.path("").string() + "' LC_ALL=de_DE; ";

    const WalkBox box(EACH_KIND);
    CAPTURE(box.kind);
    const bool stepped = box.kind == "stepped" || box.kind == "child";
    // A script gives an unmodified game its locale.
    box.write("script", std::string("@ticks 1200\n") + (stepped ? "@set speed=1.25\n" : "") +
                            (box.kind == "preload" ? "1 env.LC_ALL=de_DE\n2 dt=0.0125\n" : "") +
                            "10 key.Right=true\n");
    const Outcome recording = box.run(german + box.with_game("record --script script -o a.reel"));
    REQUIRE_THAT(recording.err, Contains("a half is 0,5"));
    CHECK_THAT(box.must(german + "tickreel dump a.reel --tick 1001"), Contains("x = 2240"));
    CHECK_THAT(box.must(german + "tickreel dump a.reel --tick 10"), Contains("x = 1001.25"));
    CHECK(box.run(german + box.with_game("verify a.reel --json")).json("/results/0/ticks") == "1200");
    if (box.kind == "preload") return;
    box.must(box.with_game("record --script script -o plain.reel"));
    CHECK(box.read("plain.reel") == box.read("a.reel"));
}

TEST_CASE("folders and files may have spaces, quotes and accents in their names") {
    const WalkBox box(EACH_KIND);
    CAPTURE(box.kind);
    const std::string enter =
        R"(mkdir -p "Zoë's jeux/tmp"; cd "Zoë's jeux"; export HOME=$PWD TMPDIR=$PWD/tmp; )";
    box.must(enter + "printf '3 key.Right=true\\n30 key.Space=true\\n' >'à la main.txt'");
    for (const auto& [command, status] : std::vector<std::pair<std::string, int>>{
             {"record --script 'à la main.txt' -o 'é 1.reel'", 0},
             {"verify . --junit 'résultats/j u.xml'", 0},
             {"accept 'é 1.reel'", 0},
             {"audit 'é 1.reel'", 0},
             {"export 'é 1.reel' -o 'é 1.png'", 0},
             {"verify 'é 1.reel' --report 'le rapport'", 1},
             {"shrink 'é 1.reel' -o 'é 2.reel'", 1},
         }) {
        const Outcome outcome = box.run(enter + (status == 1 ? "FAULT=abort " : "") + box.with_game(command));
        CAPTURE(command, outcome.out, outcome.err);
        CHECK(outcome.status == status);
        CHECK_THAT(outcome.err, !Contains("cannot be preloaded"));
        CHECK_THAT(outcome.out, !Contains("takes no preloaded"));
    }
    CHECK(box.must(enter + "ls 'le rapport' tmp") ==
          "le rapport:\nindex.html\né 1.actual.reel\né 1.html\n\ntmp:\n");
}

TEST_CASE("a command that an unmodified game runs finds the private home, whatever its name") {
    const tests::Sandbox box;
    box.must(R"(mkdir -p home/.probe "a b's" && touch a home/.probe/unread)");
    box.must(R"(HOME=$PWD/home TMPDIR="$PWD/a b's" tickreel record --bot -o a.reel -- sdl-probe files)");
    CHECK_THAT(box.must("tickreel dump a.reel --tick 2"), Contains("removed = 0"));
    CHECK(box.must("ls a home/.probe") == "a\n\nhome/.probe:\nunread\n");
}
