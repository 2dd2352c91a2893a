#include "manual/pages.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include <tickreel/files.hpp>

namespace fs = std::filesystem;
using tests::manual_code;

namespace {

const std::string source = TICKREEL_SOURCE_DIR;

/// A stepped game and a game in C, in a folder outside the tree.
struct UserProject : tests::Sandbox {
    UserProject() {
        must("cp -r '" + source + "/tests/packaging/pong' 'my gäme' && cp '" + source +
             "/tests/session/walker.c' 'my gäme'");
    }

    /// Without the build's own programs on PATH. ccache is told to ignore where the sandbox is.
    [[nodiscard]] static std::string inside(const std::string& commands) {
        return "export CCACHE_BASEDIR=$PWD PATH=${PATH#*:*:}; cd 'my gäme' && " + commands;
    }

    void configure(const std::string& get_tickreel, const std::string& flags) const {
        write("my gäme/get-tickreel.cmake", get_tickreel);
        must(inside("rm -rf build goldens/* walks && mkdir walks && "
                    "cmake -B build -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache " +
                    flags));
    }

    /// Takes both games from a recording to a passing golden, and one on to a failing one.
    void check_games(const std::string& tickreel) const {
        must(inside("cmake --build build -j 2 && build/pong record --bot -o goldens/bot.reel && " + tickreel +
                    " record --bot -o walks/walk.reel -- build/walker"));
        CHECK_THAT(must(inside("cmake build && ctest --test-dir build")),
                   Contains("pong/bot.reel") && Contains("tickreel/walk.reel") &&
                       Contains("100% tests passed") && Contains("out of 2\n"));

        const tests::Outcome faster = run(inside("build/pong verify goldens --set speed=7.5000005"));
        CHECK(faster.status == 1);
        CHECK_THAT(faster.out, Contains("vx   expected 7.5   actual 7.5000005   (1 ULP apart)"));
    }

    /// No header that was read and no library that is loaded is SDL's or Dear ImGui's.
    void check_headless() const {
        const std::string used =
            "(ninja -C build -t deps; ldd build/pong) | grep -oE 'cereal.hpp|libzstd|SDL|imgui' | sort -u";
        CHECK(must(inside(used)) == "cereal.hpp\nlibzstd\n");
        CHECK_THAT(run(inside("build/pong record -o a.reel")).err, Contains("link tickreel::tickreel"));
    }

    void check_nothing_extra() const {
        const std::string folders =
            "ninja -C build -t inputs all | grep -oE '/(core|fixtures|tests|bench|games)/' | sort -u";
        CHECK(must(inside(folders)) == "/core/\n");
    }
};

const std::string without_sdl = " -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_imgui=ON";

} // namespace

TEST_CASE("games build against an install, also where there is no SDL") {
    const UserProject project;
    project.must("cmake --install '" TICKREEL_BUILD_DIR "' --prefix prefix");
    project.configure(manual_code("install/once-for-all-your-games.cmake"),
                      "-DCMAKE_PREFIX_PATH=\"$PWD/../prefix\"" + without_sdl);
    project.check_games("../prefix/bin/tickreel");
    project.check_headless();
}

TEST_CASE("a tarball works wherever it is unpacked") {
    const UserProject project;
    project.must("cpack --config '" TICKREEL_BUILD_DIR
                 "/CPackConfig.cmake' && rm -r _CPack_Packages && mkdir 'my tools' && "
                 "tar -xf tickreel-*.tar.gz -C 'my tools' --strip-components=1");
    const std::string tickreel = "'../my tools/bin/tickreel'";
    project.configure(manual_code("install/once-for-all-your-games.cmake"),
                      "-DCMAKE_PREFIX_PATH=\"$PWD/../my tools\"");
    project.check_games(tickreel);
    CHECK_NOTHROW(project.must(UserProject::inside("build/pong export goldens/bot.reel -o a.png")));

    // Only the preload library can record this one, and only audit's library can name the other's fault.
    project.must("cp \"$(which rocks)\" \"$(which desync)\" 'my gäme' && desync record time-seed --bot "
                 "--ticks 20 -o a.reel");
    CHECK_THAT(
        project.must(UserProject::inside(tickreel + " record --bot --ticks 20 -o b.reel -- ./rocks && " +
                                         tickreel + " verify b.reel -- ./rocks")),
        Contains("ok   b.reel"));
    CHECK(project.run(UserProject::inside(tickreel + " audit ../a.reel --json -- ./desync"))
              .json("/findings/0/cause") == "wall-clock");
}

TEST_CASE("a game in C alone builds by pkg-config and by find_package") {
    const UserProject project;
    project.must("cmake --install '" TICKREEL_BUILD_DIR "' --prefix prefix");
    project.write("my gäme/CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\nproject(game C)\n"
                                            "find_package(tickreel REQUIRED)\nadd_executable(game game.c)\n"
                                            "target_link_libraries(game PRIVATE tickreel::recorder)\n");
    project.must(UserProject::inside("mv walker.c game.c && export PATH=\"$(realpath ../prefix/bin):$PATH\" "
                                     "PKG_CONFIG_PATH=$(dirname $(find ../prefix -name tickreel.pc)) && "
                                     "cmake -B build -G Ninja && cmake --build build && " +
                                     manual_code("add-to-your-game/a-game-that-keeps-its-loop.sh")));
    project.must("tickreel record --bot -o a.reel -- 'my gäme/game'");
    CHECK_THAT(project.must("tickreel verify a.reel -- 'my gäme/build/game'"), Contains("ok   a.reel"));
}

TEST_CASE(
    "games build with tickreel's source, fetched or in a folder, and get none of its tests or samples") {
    const UserProject project;
    project.must("unset ${!GIT_@}; mkdir origin && cp -r '" + source +
                 "'/{CMakeLists.txt,core,recorder,player,tools,fixtures,tests} origin && "
                 "cd origin && export GIT_CONFIG_GLOBAL=/dev/null && git init -q -b main && git add . && git "
                 "-c user.name=test -c user.email=test commit -qm all");
    const std::string headless = " -DTICKREEL_WINDOW=OFF" + without_sdl;

    // Both ways have the source in one place, so ccache spares the second build.
    project.configure(tests::replaced(manual_code("install/as-part-of-your-build-2.cmake"),
                                      "/path/to/tickreel", project.path("origin").string()),
                      "-DFETCHCONTENT_BASE_DIR=\"$PWD/fetched\"" + headless);
    project.check_games("fetched/tickreel-build/bin/tickreel");
    project.check_headless();
    project.check_nothing_extra();
    CHECK_THAT(project.must("my*/fetched/tickreel-build/bin/tickreel verify --help"),
               Contains("goldens/ -- ./game\n"));

    project.must(UserProject::inside("rm -r fetched/tickreel-build"));
    const std::string in_a_folder = tests::replaced(manual_code("install/as-part-of-your-build.cmake"),
                                                    "tickreel", "fetched/tickreel-src");
    project.configure(in_a_folder, headless);
    project.check_games("build/fetched/tickreel-src/bin/tickreel");

    project.configure(in_a_folder, "");
    project.check_nothing_extra();
}

TEST_CASE("CTest gets the goldens behind a link, in a project whose path looks like a pattern") {
    const tests::Sandbox box;
    box.must("mkdir -p 'game [v2]/goldens' shared && ln -s ../../shared 'game [v2]/goldens/shared' && "
             "tickreel record bunnies --bot --ticks 5 -o shared/a.reel");
    box.write("game [v2]/CMakeLists.txt",
              "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\nenable_testing()\n"
              "include(\"" +
                  source +
                  "/tools/cmake/goldens.cmake\")\n"
                  "tickreel_add_goldens(tickreel goldens --set bunnies=3)\n");
    CHECK_THAT(box.run("cmake -S game* -B build -G Ninja && ctest --test-dir build --output-on-failure").out,
               Contains("tickreel/shared/a.reel") && Contains("differs at tick 0"));
}

TEST_CASE("what cannot be saved by value does not compile, and says why") {
    const tests::Sandbox box;
    const auto compile = [&](const std::string& argument) {
        box.write("a.cpp",
                  "#include <tickreel/state.hpp>\nstruct Padded { char c; int i; };\n"
                  "struct S { int* p; Padded padded; template <class Ar> void serialize(Ar& ar) { ar(" +
                      argument +
                      "); } };\n"
                      "void f(S& s) { tickreel::Capturer()(s); }");
        return box.run("c++ -std=c++20 -fsyntax-only -I'" + source + "/core/include' a.cpp");
    };
    CHECK(compile("padded.i").status == 0);
    CHECK_THAT(compile("p").err, Contains("cannot save a raw pointer"));
    CHECK_THAT(compile("cereal::binary_data(&padded, sizeof padded)").err, Contains("without padding"));
}

TEST_CASE("a reel of every format version opens whole") {
    const tests::Sandbox box;
    int versions = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(source + "/tests/core/versions")) {
        if (entry.path().extension() != ".reel") continue;
        ++versions;
        box.write("a.reel", tickreel::read_file(entry.path()));
        CHECK(box.must("tickreel dump a.reel --tick 305; tickreel dump a.reel --inputs; tickreel dump a.reel "
                       "| sed -n '/^tick 0$/,$p' | cksum") ==
              tickreel::read_file(fs::path(entry.path()).replace_extension(".txt")));
    }
    CHECK(versions >= 1);
}
