// The real window, on an X server, with keys and mouse from xdotool. Its title says where it is.

#include "viewer/support.hpp"
#include <fmt/format.h>

namespace {

class Viewer {
public:
    Viewer(const tests::Sandbox& box, const std::string& command)
        : box_(box), display_(box), program_(box.start(display_.on(command + " --json --size 1000x700"))) {
        focus(" - tickreel$");
    }

    /// Sends what follows to the window with that title, once there is one.
    void focus(const std::string& title) {
        program_.await(
            [&] { return !(window_ = xdotool("search --onlyvisible --name '" + title + "'")).empty(); });
        xdotool("windowfocus --sync " + window_);
    }

    std::string xdotool(const std::string& words) {
        const std::string out = box_.run(display_.on("xdotool " + words)).out;
        return out.substr(0, out.find('\n'));
    }
    std::string pointer_to(int x, int y) {
        return fmt::format(" mousemove --window {} {} {} ", window_, x, y);
    }
    std::string click(int x, int y) { return pointer_to(x, y) + "click 1 "; }
    [[nodiscard]] const std::string& window() const { return window_; }

    /// Does it, and waits for the title to say so.
    void expect(const std::string& input, const std::string& words) {
        if (!input.empty()) xdotool(input);
        const auto says_so = [&] {
            const std::string title = xdotool("getwindowname " + window_);
            return title.find(" - " + words + " - tickreel") != std::string::npos;
        };
        CAPTURE(input, words);
        REQUIRE_NOTHROW(program_.await(says_so));
    }

    tests::Outcome quit() {
        xdotool("key q");
        return program_.wait();
    }

private:
    const tests::Sandbox& box_;
    tests::Display display_;
    tests::Background program_;
    std::string window_;
};

} // namespace

TEST_CASE("keys and mouse move through a reel") {
    const ProbeBox box;
    box.write("s.txt",
              "@ticks 400\n10 go=true\n20 jump=true\n21 jump=false\n90 !bookmark name=a\n200 chat=hi\n");
    box.must("PROBE=breach=300 probe record --script s.txt -o b.reel");
    Viewer viewer(box, "probe view b.reel");
    viewer.expect("", "tick 300 - bodies (id 7)");
    viewer.expect("key Escape period period comma", "tick 301");
    viewer.expect("key Left Left Right", "tick 251");
    viewer.expect("key Home Down", "tick 20");
    viewer.expect("key End shift+Up shift+Up", "tick 90");
    viewer.expect("key bracketright bracketright bracketright space", "tick 400");
    viewer.expect("key Left shift+space", "tick 0");
    viewer.expect("key Right i Right o space", "playing");
    viewer.expect("key Home", "tick 0");
    viewer.expect("key question x period", "tick 1"); // The x closes the list of keys.

    viewer.expect(viewer.click(330, 290), "tick 1 - bodies (id 7)");
    viewer.expect(viewer.click(10, 130), "tick 1");
    // Dragged aside, the body is where the ground was.
    viewer.expect(viewer.pointer_to(330, 290) + "mousedown 1" + viewer.pointer_to(30, 150) + "mouseup 1" +
                      viewer.click(10, 130),
                  "tick 1 - bodies (id 7)");
    viewer.expect("key Escape " + viewer.click(585, 600), "tick 200");

    viewer.expect("key Home", "tick 0");
    viewer.expect("key slash c h a t Return " + viewer.click(720, 100) + "key n", "tick 200");
    viewer.expect("key Home " + viewer.click(760, 421), "tick 20");

    viewer.expect("windowsize --sync " + viewer.window() + " 1400 900 key End", "tick 400");
    viewer.expect(viewer.click(785, 800), "tick 200");
    const tests::Outcome outcome = viewer.quit();
    CHECK(outcome.status == 0);
    CHECK(outcome.json("/tick") == "200");
}

TEST_CASE("taking over plays on from the tick into a new reel") {
    const ProbeBox box;
    Viewer viewer(box, "probe view a.reel --tick 30");
    viewer.expect("", "tick 30");
    viewer.xdotool("key t Return");
    viewer.focus("^probe - .* FPS");
    viewer.xdotool("key ctrl+q");
    viewer.focus(" - tickreel$");
    CHECK(viewer.quit().status == 0);
    CHECK(box.run("probe verify a-from-30.reel").status == 0);
    CHECK(box.run("probe diff a.reel a-from-30.reel --json").json("/first_tick") == "31");
}
