#include "support/catch.hpp"
#include "support/shell.hpp"
#include <tickreel/files.hpp>

namespace fs = std::filesystem;

namespace {

const std::string source = TICKREEL_SOURCE_DIR;

/// Builds pong in the sandbox, outside the tree, and takes it from a recording to a passing and a failing
/// golden.
void check_pong(const tests::Sandbox& box, const std::string& cmake_flags) {
    box.must("cp -r '" + source + "/tests/packaging/pong' 'my gäme' && rm 'my gäme'/goldens/*");
    const std::string configure =
        "cd 'my gäme' && cmake -B build -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache " + cmake_flags;
    box.must(configure +
             " && cmake --build build --target pong && build/pong record --bot -o goldens/bot.reel");
    CHECK_THAT(box.must(configure + " && ctest --test-dir build"),
               Contains("pong/bot.reel") && Contains("0 tests failed out of 1"));

    const tests::Outcome faster = box.run("cd 'my gäme' && build/pong verify goldens --set speed=7.5000005");
    CHECK(faster.status == 1);
    CHECK_THAT(faster.out, Contains("vx   expected 7.5   actual 7.5000005   (1 ULP apart)"));
}

} // namespace

TEST_CASE("a game outside the tree builds against an install that has been moved") {
    const tests::Sandbox box;
    box.must("cmake --install '" TICKREEL_BUILD_DIR "' --prefix first && mv first moved");
    check_pong(box, "-DCMAKE_PREFIX_PATH=\"$PWD/../moved\"");
}

TEST_CASE("a game builds with tickreel's source and no SDL, and gets none of its tests or samples") {
    const tests::Sandbox box;
    check_pong(box, "-DTICKREEL_WINDOW=OFF -DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DTICKREEL_SOURCE='" +
                        source + "'");
    CHECK_THAT(box.run("'my gäme'/build/pong record -o a.reel").err, Contains("link tickreel::tickreel"));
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
                       "| cksum") == tickreel::read_file(fs::path(entry.path()).replace_extension(".txt")));
    }
    CHECK(versions >= 1);
}

TEST_CASE("the manual's code samples are the files that are compiled") {
    int samples = 0;
    for (const fs::directory_entry& page : fs::directory_iterator(source + "/docs")) {
        const std::string text = page.path().extension() == ".md" ? tickreel::read_file(page.path()) : "";
        const std::string mark = "<!-- ", start = " -->\n```cpp\n";
        for (std::size_t at = text.find(start); at != std::string::npos;
             at = text.find(start, at + 1), ++samples) {
            const std::size_t name = text.rfind(mark, at) + mark.size(), code = at + start.size();
            CHECK(text.substr(code, text.find("```", code) - code) ==
                  tickreel::read_file(source + '/' + text.substr(name, at - name)));
        }
    }
    CHECK(samples >= 3);
}
