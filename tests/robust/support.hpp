#pragma once

#include "support/catch.hpp"
#include "support/shell.hpp"

/// The test game in one of its kinds, and a folder to run it in.
struct WalkBox : tests::Sandbox {
    /// `kind` is stepped, child (the same game after `--`), session or preload.
    explicit WalkBox(std::string of_kind) : kind(std::move(of_kind)) {}

    /// A command of tickreel's that runs the game. A person plays it at an invisible window.
    [[nodiscard]] std::string with_game(const std::string& arguments) const {
        const std::string env = "env SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy ";
        if (kind == "stepped") return env + "stepped-walk " + arguments;
        return env + "tickreel " + arguments + " -- " + (kind == "child" ? "stepped" : kind) + "-walk";
    }

    /// How many ticks the reel has so far.
    [[nodiscard]] int ticks(const std::string& reel) const {
        const tests::Outcome info = run("tickreel info --json " + reel);
        return info.status == 0 ? std::stoi(info.json("/ticks")) : 0;
    }

    std::string kind;
};

#define EACH_KIND GENERATE(as<std::string>(), "stepped", "child", "session", "preload")
