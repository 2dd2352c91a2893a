#pragma once

// What the three kinds of test game have in common. The environment sets how they behave:
//   FAULT    what goes wrong while Space is held
//   HANDLER  how the game's own signal handlers end: raise, exit or return
//   CATCH    a game with a loop catches its exception, and returns an error
//   LAST     the tick on which the game ends by itself
//   READ     a file that a game with a loop reads on tick 5
//   SAVE     one that it writes on its way out

#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <memory>
#include <random>
#include <string>
#include <tickreel/state.hpp>
#include <unistd.h>

inline std::string variable(const char* name) {
    return std::getenv(name) != nullptr ? std::getenv(name) : "";
}

struct Walk {
    /// What a game does first.
    static void settle_in() {
        std::locale::global(std::locale(""));
        std::printf("a half is %.1f\n", 0.5);
        static const std::string ending = variable("HANDLER");
        if (ending.empty()) return;
        for (const int handled : {SIGSEGV, SIGABRT, SIGINT}) {
            std::signal(handled, [](int signal) {
                std::fputs("own handler ran\n", stderr);
                asked_to_quit = 1;
                if (ending == "exit") std::exit(3);
                if (ending != "raise") return;
                std::signal(signal, SIG_DFL);
                std::raise(signal);
            });
        }
    }

    void step(bool right, bool space) {
        ++ticks;
        if (right) x += speed;
        if (space) go_wrong(variable("FAULT"));
        if (over()) std::printf("played to tick %d\n", ticks);
    }

    void go_wrong(const std::string& fault) {
        if (fault == "segfault") std::raise(SIGSEGV);
        if (fault == "abort") std::abort();
        if (fault == "throw") throw std::out_of_range("no such room");
        if (fault == "exit") std::exit(4);
        if (fault == "kill") std::raise(SIGKILL);
        if (fault == "far" && x >= 1000 + 10 * speed) std::abort();
        if (fault == "clock") luck = std::chrono::system_clock::now().time_since_epoch().count();
        if (fault == "chance") luck = std::random_device()();
        if (fault == "memory") luck = *std::make_unique_for_overwrite<volatile std::int64_t>();
    }

    [[nodiscard]] bool over() const {
        return asked_to_quit != 0 || std::to_string(ticks) == variable("LAST");
    }

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(ticks), CEREAL_NVP(x), CEREAL_NVP(luck)); }

    static inline volatile std::sig_atomic_t asked_to_quit = 0;
    int ticks = 0;
    double x = 1000, speed = 1.25;
    std::int64_t luck = 0;
};
