// A reel that is cut short or has a flipped byte, through every command.

#include "robust/support.hpp"
#include <random>

using tests::Outcome;

namespace {

/// Two chunks of the probe, and what the commands make of it while it is whole.
class Original : tests::Sandbox {
public:
    Original() {
        write("script", "@ticks 310\n3 go=true\n20 jump=true\n21 jump=false\n305 go=false\n");
        must("probe record --script script -o whole.reel");
        bytes = read("whole.reel");
        dump_ = must("probe dump whole.reel");
        late_tick_ = must("probe dump whole.reel --tick 308");
        must("probe export whole.reel --tick 5 --size 200x100 -o whole.png");
    }

    void check_cut(std::size_t length) const {
        CAPTURE(length);
        check(bytes.substr(0, length));
    }

    void check_flip(std::size_t at, unsigned bit) const {
        CAPTURE(at, bit);
        std::string flipped = bytes;
        flipped[at] = static_cast<char>(flipped[at] ^ 1 << bit);
        check(flipped);
    }

    std::string bytes;

private:
    /// Either the command has done its work, or it names the damage.
    [[nodiscard]] Outcome answer(const std::string& arguments) const {
        const Outcome outcome = run("probe " + arguments);
        CAPTURE(arguments, outcome.status);
        if (outcome.status == 0) return outcome;
        CHECK(outcome.status == 2);
        CHECK_THAT(outcome.out + outcome.err, Contains("damaged") || Contains("cut off") ||
                                                  Contains("is empty") || Contains("is not a reel") ||
                                                  Contains("format version"));
        return outcome;
    }

    void check(const std::string& damaged) const {
        write("a.reel", damaged);
        for (const std::string command :
             {"info a.reel", "diff a.reel whole.reel", "diff whole.reel a.reel", "diff a.reel a.reel",
              "verify a.reel", "accept a.reel", "shrink a.reel -o small.reel", "audit a.reel"}) {
            CAPTURE(command);
            CHECK(answer(command).status == 2);
        }
        CHECK(read("a.reel") == damaged);

        const Outcome dump = answer("dump a.reel");
        CHECK(dump.status == 2);
        CHECK(dump_.starts_with(dump.out));
        if (const Outcome late = answer("dump a.reel --tick 308"); late.status == 0)
            CHECK(late.out == late_tick_);

        if (const Outcome picture = answer("export a.reel --tick 5 --size 200x100 -o a.png");
            picture.status == 0) {
            CHECK_THAT(picture.out, Contains("damaged"));
            CHECK(read("a.png") == read("whole.png"));
        }
        for (const std::string command :
             {"export a.reel -o a.html", "view a.reel --size 400x300 --screenshot b.png"})
            if (const Outcome shown = answer(command); shown.status == 0)
                CHECK_THAT(shown.out, Contains("damaged"));
    }

    std::string dump_, late_tick_;
};

} // namespace

TEST_CASE("each command gives the whole part of a damaged reel, or names the damage") {
    const Original reel;
    constexpr std::size_t stretches = 6;
    const std::size_t stretch = reel.bytes.size() / stretches;
    std::mt19937 random(1);
    for (std::size_t start = 0; start < stretches * stretch; start += stretch) {
        reel.check_cut(start + random() % stretch);
        const std::size_t at = start + random() % stretch;
        reel.check_flip(at, random() % 8);
    }
    reel.check_cut(reel.bytes.size() - 1);
}

TEST_CASE("the same at every byte", "[.exhaustive]") {
    const Original reel;
    for (std::size_t at = 0; at < reel.bytes.size(); ++at) {
        reel.check_cut(at);
        reel.check_flip(at, at % 8);
    }
}
