// view --screenshot, export and verify --report, and their pages in a browser.

#include "viewer/support.hpp"
#include <unistd.h>

namespace {

const std::string hunt = fixtures + "goldens/bunnies-hunt.reel";

/// The page's DOM once the script has run in it, with the lines that it has given to `say`. Empty without a
/// browser.
std::string in_browser(const tests::Sandbox& box, const std::string& page, const std::string& script) {
    // A snap cannot see the folder.
    if (box.run("c=$(command -v chromium) && [[ $c != /snap/* ]]").status != 0) {
        REQUIRE(box.run("grep -qx ID=debian /etc/os-release").status != 0);
        WARN("there is no chromium, so the page is not tested");
        return {};
    }
    box.write("driven.html", box.read(page) + R"(<script>
        const say = (...words) => document.body.append(`\nSAID ${words.join(' ')}\n`);
        const key = (key) => dispatchEvent(new KeyboardEvent('keydown', {key}));
        const text = (id) => document.getElementById(id).innerText.replace(/\s+/g, ' ').trim();
        )" + script + "</script>");
    return box.must(
        std::string("HOME=$TMPDIR chromium --headless --disable-gpu --disable-quic --no-first-run "
                    "--disable-background-networking --disable-component-update --disable-sync "
                    "--user-data-dir=$TMPDIR/browser --window-size=1400,900 --dump-dom ") +
        (geteuid() == 0 ? "--no-sandbox " : "") + "file://$PWD/driven.html");
}

} // namespace

TEST_CASE("every bug in the museum opens on its culprit") {
    const tests::Sandbox box;
    constexpr Picture::Part scene{0, 130, 520, 330};
    int exhibits = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(fixtures + "bugs")) {
        if (entry.path().extension() != ".reel") continue;
        const std::string reel = entry.path().string();
        CAPTURE(reel);
        const tests::Outcome shown = box.run(
            "tickreel view --json --size 800x600 --hide 'game picture' --hide labels --screenshot a.png " +
            reel);
        CHECK(shown.json("/tick") == box.run("tickreel verify --json " + reel).json("/results/0/first_tick"));
        CHECK(shown.json("/culprits") != "[]");
        CHECK(Picture(box.read("a.png")).count(fault_orange, scene) > 40);
        ++exhibits;
    }
    CHECK(exhibits >= 12);
}

TEST_CASE("pictures show the ghost, and the game's own picture only where the game is at hand") {
    const tests::Sandbox box;
    box.run("tickreel verify --set speed=200 --report r " + hunt);
    const std::string both = "export r/bunnies-hunt.actual.reel " + hunt + " --size 320x240 --tick 70 ";
    const auto picture = [&](const std::string& command, const std::string& file = "a.png") {
        box.must(command);
        return Picture(box.read(file));
    };
    const Picture linked = picture("tickreel " + both + "-o a.png");
    CHECK(linked.count(ghost_blue) > 20);
    CHECK(linked.count(dim_grass) > 20000);
    const std::string bytes = box.read("a.png");
    CHECK(picture("probe " + both + "-o a.png").count(dim_grass) < 1000);
    CHECK(picture("tickreel " + both + "-o a.png --hide ghost").count(ghost_blue) <
          linked.count(ghost_blue) / 2);
    box.must("probe " + both + "-o a.png -- tickreel");
    CHECK(box.read("a.png") == bytes);

    const Picture gif =
        picture("tickreel export --size 320x240 --ticks 62:71 -o a.gif r/*.reel " + hunt, "a.gif");
    CHECK((gif.frames == 10 && gif.width == 320));
    CHECK(gif.count(fault_orange) > 100);

    const tests::Outcome changed = box.run("tickreel " + both + "-o a.png --set speed=90");
    CHECK_THAT(changed.err, Contains("it plays differently from tick 64"));
    CHECK(Picture(box.read("a.png")).count(dim_grass) < 1000);

    box.must("tickreel record bunnies --bot --ticks 5 --no-scene -o bare.reel");
    CHECK(picture("tickreel export bare.reel --size 320x240 -o a.png").count(bright_grass) > 20000);
    CHECK(picture("probe view bare.reel --screenshot a.png --size 640x480 --scale 2").width == 1280);
    check_trouble(box.run("probe export bare.reel -o b.png"), "has no scene");
}

TEST_CASE("a game that crashes costs the viewer only its picture, and its report reaches the crash") {
    const ProbeBox box;
    const tests::Outcome shown = box.probe("export a.reel --tick 60 -o a.png", "crash=50");
    CHECK(shown.status == 0);
    CHECK_THAT(shown.err, Contains("it crashed at tick 50"));
    CHECK(box.probe("view a.reel --tick 60 --size 640x480 --screenshot a.png", "crash=50").status == 0);

    CHECK(box.probe("verify a.reel --report r", "crash=350").status == 1);
    const tests::Outcome opened = box.probe("export r/a.actual.reel a.reel --json -o a.html");
    CHECK(opened.json("/tick") == "349");
    CHECK_THAT(opened.json("/headline"), Contains("crashed at tick 350"));
}

TEST_CASE("bad requests are refused, and write nothing") {
    const ProbeBox box;
    box.write("junk.reel", "this is no reel at all");
    const std::string before = box.files();
    for (const auto& [command, words] : std::initializer_list<std::pair<std::string, std::string>>{
             {"probe view a.reel", "there is no display: use export"},
             {"probe view junk.reel --screenshot a.png", "junk.reel is not a reel"},
             {"probe view a.reel --screenshot a.reel", "does not end in .png"},
             {"probe view a.reel --tick 401", "tick 401 is past the end"},
             {"probe export a.reel " + hunt + " -o a.png", "the games differ"},
             {"probe export a.reel -o a.jpg", ".png, .gif or .html"},
             {"probe export a.reel -o a.png --ticks 1:2", "one tick"},
             {"probe export a.reel -o a.gif --ticks 9:2", "ends before it starts"},
             {"probe export a.reel -o a.gif --ticks 9", "is not A:B"},
             {"probe export a.reel -o a.gif --size 9x9", "is not from 100x100"},
             {"probe export a.reel -o a.png --select 8", "no entity has the id 8"},
             {"probe export a.reel -o nowhere/a.html", "cannot write nowhere/a.html"},
             {"probe verify a.reel --report a.reel", "cannot make the folder"},
             {"probe-headless view a.reel --screenshot a.png", "link tickreel::tickreel"},
             {"probe-headless export a.reel -o a.gif", "link tickreel::tickreel"}}) {
        CAPTURE(command);
        check_trouble(box.run(command), words);
    }
    CHECK(box.files() == before);
}

TEST_CASE("a report's page scrubs in a browser, and its command opens the viewer") {
    const tests::Sandbox box;
    const tests::Outcome failed = box.run("tickreel verify --set speed=200 --report r " + hunt);
    CHECK(failed.status == 1);
    const std::size_t look = failed.out.find("look:") + 5;
    const std::string command = failed.out.substr(look, failed.out.find('\n', look) - look);
    CHECK(box.run(command + " --json --size 640x480 --screenshot a.png").json("/tick") == "64");
    CHECK_THAT(box.read("r/index.html"),
               Contains("href=\"bunnies-hunt.html\"") && Contains("1 of 1 reels failed"));

    const std::string dom = in_browser(box, "r/bunnies-hunt.html", R"(
        const ghostly = () => pen.getImageData(0, 0, canvas.width, canvas.height).data
            .some((red, i, all) => i % 4 == 0 && red == 0x56 && all[i + 2] == 0xE9);
        say(text('tick'), text('faults').split(' ')[0], ghostly());
        key(','); say(text('tick'), byId('wrong').hidden, ghostly());
        key('End'); say(text('tick'));
        document.querySelector('#marks button').click(); key('.'); say(text('tick'));
        scrub.value = 70; scrub.dispatchEvent(new Event('input')); say(text('tick'), ghostly());
        [...byId('layers').children].find((b) => b.textContent == 'ghost').click(); say('off', ghostly());
        key(' '); say(text('play')); key(' ');
        say(text('commands').includes('accept tickreel accept'), 'steps');)");
    if (dom.empty()) return;
    for (const char* line : {"tick 64 bunnies[id=10].pos.x true", "tick 63 true false", "tick 184", "tick 65",
                             "tick 70 true", "off false", "Pause", "true steps"})
        CHECK(dom.find("\nSAID " + std::string(line) + '\n') != std::string::npos);
}

TEST_CASE("a headless program writes reports, in which a reel's strings stay text") {
    const tests::Sandbox box;
    const std::string markup = "</script><img src=x><!--";
    box.write("s.txt", "@ticks 40\n5 chat=\"" + markup + "\"\n");
    box.must("probe-headless record --script s.txt -o '<img> #1.reel'");
    CHECK(box.run("PROBE=nudge=20 probe-headless verify . --report r").status == 1);
    CHECK_THAT(box.read("r/index.html"), Contains("href=\"%3Cimg%3E%20%231.html\"") && !Contains("<img"));
    const std::string dom = in_browser(box, "r/<img> #1.html", R"(
        say(document.images.length, text('title') == '<img> #1.actual.reel', text('fields').includes('<\/script><img'));)");
    if (!dom.empty()) CHECK(dom.find("\nSAID 0 true true\n") != std::string::npos);
}

TEST_CASE("the page of a crowded scene stays under 1 MB") {
    const tests::Sandbox box;
    box.must("tickreel record bunnies --bot --set bunnies=1000 --ticks 260 -o a.reel");
    box.must(
        "tickreel export a.reel --tick 130 -o near.html; tickreel export a.reel --ticks 80:180 -o all.html");
    CHECK(box.read("all.html").size() > 1'000'000);
    CHECK(box.read("near.html").size() <= 1'000'000);
}
