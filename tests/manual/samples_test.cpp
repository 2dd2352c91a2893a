#include "manual/pages.hpp"
#include "support/catch.hpp"
#include "support/shell.hpp"
#include <set>
#include <sstream>
#include <tickreel/files.hpp>

namespace {

const std::string source = TICKREEL_SOURCE_DIR;

/// The code as it is once the change is made.
std::string applied(const std::string& diff) {
    std::istringstream lines(diff);
    std::string code;
    for (std::string line; std::getline(lines, line);)
        if (!line.empty() && !line.starts_with('-')) code += line.substr(1) + '\n';
    return code;
}

bool is_c_or_cpp(const tests::Block& block) {
    static const std::set<std::string> languages{"c", "cpp", "c++", "cc", "cxx", "h", "hpp"};
    return languages.contains(block.language) ||
           (block.language == "diff" && block.code.find(';') != std::string::npos);
}

} // namespace

TEST_CASE("every sample in the manual is a copy of a file that is built, or compiles in a setting") {
    const tests::Sandbox box;
    box.must("cp '" + source + "'/tests/manual/settings/* '" + source + "/tests/packaging/pong/pong.hpp' .");
    const std::string settings = box.must("cat *.in");
    for (const tests::Block& block : tests::manual_blocks()) {
        if (!block.original.empty()) {
            CHECK(block.code == tickreel::read_file(source + '/' + block.original));
        } else if (is_c_or_cpp(block)) {
            if (settings.find("#include \"" + block.name + '"') == std::string::npos)
                FAIL_CHECK("nothing compiles the sample " << block.name
                                                          << ": include it in tests/manual/settings/");
            std::filesystem::create_directories(box.path(block.name).parent_path());
            box.write(block.name, block.language == "diff" ? applied(block.code) : block.code);
        }
    }
    const std::string flags = " -fsyntax-only -Wall -Wno-unused -Werror $(pkg-config --cflags sdl2) -I'" +
                              source + "'/{core,recorder,player}/include ";
    CHECK_NOTHROW(box.must("c++ -std=c++20" + flags + "-x c++ *.cpp.in"));
    CHECK_NOTHROW(box.must("cc -std=c99" + flags + "-x c *.c.in"));
}

TEST_CASE("every link in the manual leads to a file, and to a heading in it") {
    const tests::Outcome broken =
        tests::Sandbox().run("cd '" + source + R"sh(' && for page in README.md docs/*.md; do
        grep -oP '\]\(\K[^): ]+(?=\))' $page | while IFS='#' read -r file heading; do
            target=$(dirname $page)/${file:-$(basename $page)}
            [ -e $target ] || echo "$page: $file"
            [ -z "$heading" ] || sed -n 's/^#* //p' $target | tr -d '`,:?.'\' | tr 'A-Z ' a-z- | grep -qx $heading ||
                echo "$page: $file#$heading"
        done
    done)sh");
    INFO(broken.out << broken.err);
    CHECK((broken.out + broken.err).empty());
}
