// A game with its own loop and no SDL. The environment sets what it does: FAULT at tick 5, LUCK, EXTRA, SELF.

#include <csignal>
#include <thread>
#include <tickreel/session.hpp>

namespace {

struct Pad {
    bool right = false;
    int boost = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(right), CEREAL_NVP(boost)); }
};

std::string variable(const char* name) { return std::getenv(name) != nullptr ? std::getenv(name) : ""; }

void own_crash_handler(int signal) {
    std::fputs("own handler ran\n", stderr);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void play() {
    tickreel::Session session({.record_to = variable("SELF")});
    std::signal(SIGSEGV, own_crash_handler);
    const int stride = session.option("stride", 1);
    const std::string fault = variable("FAULT");
    int x = 0;
    for (int tick = 1; tick <= 20 || fault == "endless"; ++tick) {
        Pad pad{.right = tick % 2 == 0};
        session.input(pad);
        if (pad.right) x += stride + pad.boost;
        if (tick == 3) session.bookmark("third");
        if (tick == 5) {
            const std::string luck = session.value("luck", [] { return variable("LUCK"); });
            if (fault != "blind") tickreel::emit("drew", luck);
            if (luck == "bad" && fault == "segfault") std::raise(SIGSEGV);
            for (int sent = 0; sent < 2 && fault == "doubled"; ++sent) std::raise(SIGINT);
            if (luck == "bad" && fault == "kill") std::raise(SIGKILL);
            if (luck == "bad" && fault == "throw") throw std::runtime_error("bad luck");
        }
        if (fault != "blind") tickreel::observe("x", x);
        if (!variable("EXTRA").empty()) tickreel::observe("extra", tick);
        tickreel::require("x is small", x < 1000 || fault == "endless");
        session.tick();
        if (fault == "endless") std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    std::printf("finished at %d\n", x);
}

} // namespace

int main() {
    try {
        play();
    } catch (const std::runtime_error&) {
        return 1;
    }
}
