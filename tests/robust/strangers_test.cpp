// A reel is data, whoever made it.

#include "robust/support.hpp"
#include <pugixml.hpp>
#include <sstream>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/writer.hpp>
#include <tickreel/scene.hpp>
#include <tickreel/state.hpp>

using namespace tickreel;
using tests::Outcome;

namespace {

const std::string bait =
    "::bait::\x1b[2J\r\n::bait::##[bait]\xc2\x9b\xe2\x80\xae\xff]]></script><bait>[bait](x)'\"$(bait)";

struct Baited {
    std::map<std::string, std::string> texts;
    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp(bait, texts), cereal::make_nvp("chat", texts.at(bait)));
    }
};

/// With the bait in every place that holds text. Only a `tame` one has a set-up and inputs that replay.
void write_baited(const std::filesystem::path& reel, bool tame, const std::string& more = {}) {
    const Header wild{.game = bait, .options = {{bait, bait}}, .way_in = bait};
    ReelWriter writer(reel, tame ? Header{.game = "probe", .tick_rate = 50} : wild);
    Capturer states, scenes;
    const Snapshot& state = states(Baited{{{bait, bait + more}}});
    Snapshot events = state;
    Table& root = events.tables[events.root.table];
    root.shape = std::make_shared<const Shape>(bait, root.shape->root);
    Scene scene;
    scene.layer(bait).circle(1, {5, 5}, 5);
    scene.layer(bait).label(1, {5, 5}, bait);

    Frame frame{0, {}, {}, {{bait, {1}}}, &state, &events, &scenes(scene)};
    for (std::uint8_t topic = 0; topic < 5; ++topic) frame.facts.push_back({Fact::Topic{topic}, bait, bait});
    writer.add(frame);
    frame.tick = 1;
    frame.input = {{{tame ? "chat" : bait, bait}}, {{std::string(bookmark_event), {{"name", bait}}}}};
    if (!tame) frame.input.events.push_back({bait, {{bait, bait}}});
    writer.add(frame);
    writer.finish({Ending::Cause::crashed, bait});
}

void check_harmless(const std::string& printed) {
    CHECK_THAT(printed, !Contains("\x1b") && !Contains("\r") && !Contains("\xc2\x9b") &&
                            !Contains("\xe2\x80\xae") && !Contains("\xff") && !Contains("##["));
    std::istringstream lines(printed);
    for (std::string line; std::getline(lines >> std::ws, line);) CHECK(!line.starts_with("::bait"));
}

/// A session's input event, added to the first tick of a reel.
void add_event(const std::filesystem::path& from, const std::filesystem::path& to, const InputEvent& event) {
    ReelReader reel(from);
    ReelWriter writer(to, reel.header());
    while (const Frame* original = reel.next()) {
        Frame frame = *original;
        if (frame.tick == 1) frame.input.events.push_back(event);
        writer.add(frame);
    }
    writer.finish({});
}

} // namespace

TEST_CASE("no command lets a reel's text steer a terminal or a CI service") {
    const tests::Sandbox box;
    const bool tame = GENERATE(true, false);
    const std::string json = GENERATE("", " --json");
    write_baited(box.path("a.reel"), tame);
    write_baited(box.path("b.reel"), tame, "more");
    for (const std::string command :
         {"info a.reel", "dump a.reel", "dump a.reel --inputs", "dump a.reel --events", "diff a.reel b.reel",
          "verify a.reel", "audit a.reel", "shrink a.reel -o small.reel", "export a.reel b.reel -o a.png",
          "view a.reel b.reel --screenshot a.png", "record -o c.reel --from a.reel --bot --ticks 3",
          "accept a.reel"}) {
        const Outcome outcome = box.run(std::string("probe ").append(command).append(json));
        CAPTURE(command, json, tame);
        CHECK(outcome.status <= 2);
        check_harmless(outcome.out + outcome.err);
    }
    CHECK_THAT(box.must("probe dump b.reel" + json), Contains("bait"));
}

TEST_CASE("a reel's text and name stay text in JUnit, annotations, the job summary and pages") {
    const tests::Sandbox box;
    std::string name = bait;
    std::erase(name, '/');
    box.must("mkdir goldens");
    write_baited(box.path("goldens/" + name + ".reel"), true);
    write_baited(box.path("goldens/wild.reel"), false);
    const Outcome outcome = box.run("GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=summary probe verify goldens "
                                    "--junit junit.xml --report report");
    CHECK_THAT(outcome.err, Contains("::error file="));
    check_harmless(outcome.out + outcome.err);

    pugi::xml_document junit;
    REQUIRE(junit.load_file(box.path("junit.xml").c_str()));
    CHECK(junit.select_nodes("//testcase").size() == 2);
    CHECK(junit.select_nodes("//bait").empty());
    check_harmless(box.read("junit.xml"));
    CHECK_THAT(box.read("summary"), Contains("bait") && !Contains("<bait") && !Contains("](x)"));

    box.must("probe export goldens/wild.reel -o report/wild.html");
    CHECK(box.must("cd report; grep -l bait index.html wild.html") == "index.html\nwild.html\n");
    CHECK(box.run("grep '<bait' report/*.html").status == 1);
}

TEST_CASE("no command lets an embedded file out of the private folder") {
    const WalkBox box("preload");
    box.must(box.with_game("record --bot --ticks 5 -o clean.reel"));
    const std::string target = box.path("escaped").string(), climb = "/../../../../../../../.." + target;
    const auto [name, refused] = GENERATE(table<std::string, bool>(
        {{"~", true}, {".", true}, {"@", true}, {"", true}, {"..", true}, {"saves", true}, {"", false}}));
    add_event(box.path("clean.reel"), box.path("a.reel"),
              {"file", {{"path", refused ? name + climb : target}, {"data", "bait"}}});
    for (const std::string command :
         {"verify a.reel", "audit a.reel", "shrink a.reel -o b.reel", "export a.reel -o a.png",
          "record --from a.reel --bot --ticks 9 -o c.reel", "accept a.reel"}) {
        const Outcome outcome = box.run(box.with_game(command));
        CAPTURE(name, command, outcome.out, outcome.err);
        CHECK(((outcome.out + outcome.err).find("is refused") != std::string::npos) == refused);
        CHECK(!std::filesystem::exists(target));
    }
}

TEST_CASE("a journal that is a pipe does not stall a reader") {
    const tests::Sandbox box;
    box.must("probe record --bot -o a.reel && truncate -s -1 a.reel && mkfifo a.reel.journal");
    CHECK(box.run("timeout 60 probe info a.reel").status == 2);
}
