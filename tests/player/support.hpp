#pragma once

#include "support/catch.hpp"
#include "support/shell.hpp"

/// A folder with `a.reel`, 400 ticks of the probe, and a way to run commands with either runner.
struct ProbeBox : tests::Sandbox {
    explicit ProbeBox(bool as_child = false) : child(as_child) {
        write("s.txt", "@ticks 400\n10 go=true\n20 jump=true\n21 jump=false\n");
        must("probe record --script s.txt -o a.reel");
    }

    /// `changes` are what the game's next version does.
    [[nodiscard]] tests::Outcome probe(const std::string& arguments, const std::string& changes = {}) const {
        return run("PROBE='" + changes + "' " +
                   (child ? "tickreel " + arguments + " -- probe" : "probe " + arguments));
    }

    bool child;
};

/// Status 2, with one line that says these words.
inline void check_trouble(const tests::Outcome& outcome, const std::string& words) {
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.out + outcome.err, Contains(words));
}
