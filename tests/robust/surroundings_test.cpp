// Users' folders, locales and editors.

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

TEST_CASE("folders and files may have spaces, quotes and accents in their names", "[no-sanitizer]") {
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

TEST_CASE("a command that an unmodified game runs finds the private home, whatever its name", "[no-tsan]") {
    const tests::Sandbox box;
    box.must(R"(mkdir -p home/.probe "a b's" && touch a home/.probe/unread)");
    box.must(R"(HOME=$PWD/home TMPDIR="$PWD/a b's" tickreel record --bot -o a.reel -- sdl-probe files)");
    CHECK_THAT(box.must("tickreel dump a.reel --tick 2"), Contains("removed = 0"));
    CHECK(box.must("ls a home/.probe") == "a\n\nhome/.probe:\nunread\n");
}

TEST_CASE("a script that a spreadsheet has quoted reads the same") {
    const tests::Sandbox box;
    const auto inputs_of = [&](const std::string& script) {
        box.write("script", script);
        const Outcome outcome = box.run("probe record --script script -f -o a.reel");
        return outcome.status == 0 ? box.must("probe dump a.reel --inputs") : outcome.err;
    };
    const std::string clean = "# probe\n@seed 7\n3 go=true chat=\"Zoë, \\\"hi\\\"\"\n@ticks 3\n";
    CHECK(inputs_of(clean) == clean);
    CHECK(inputs_of(R"("@seed","7","")"
                    "\r\n"
                    R"("3.0","go=true","chat=""Zoë, \""hi\""""","# a, b")") == clean);
    CHECK(inputs_of("@seed 7\n"
                    R"("3 ""go""=true chat=""Zoë, \""hi\""""";;)") == clean);
    CHECK_THAT(inputs_of("3,go=true\n#REF!,go=false\n"), Contains("script:2: #REF! is a formula"));
    CHECK_THAT(inputs_of("# Zo\xEB\n3 chat=Zo\xEB\n"), Contains("script:2: Zo\\xeb is not plain UTF-8"));
}

TEST_CASE("a level in UTF-16 plays the same") {
    const tests::Sandbox box;
    const std::string record = "tickreel record train --bot --ticks 200 --set level=level -f -o ";
    box.write("clean", "\xEF\xBB\xBF"
                       "Train de Zoë\r\n30\t3\t1\t980\t50\r\n30\t2\t1\t1040\t0\r\n");
    box.must("cp clean level; " + record + "a.reel");
    box.must("iconv -f UTF-8 -t " + std::string(GENERATE("UTF-16LE", "UTF-16BE")) + " clean >level; " +
             record + "b.reel");
    CHECK(box.run("tickreel diff a.reel b.reel").status == 0);
}
