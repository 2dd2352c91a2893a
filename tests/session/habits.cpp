// A game with a Session. Its argument picks a habit that real games have.

#include <SDL.h>
#include <csignal>
#include <tickreel/session.hpp>

namespace {

struct Input {
    struct Mouse {
        int x = 0, wheel = 0;
        template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(wheel)); }
    } mouse;
    float dt = -1;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(mouse), CEREAL_NVP(dt)); }
};

void push(Uint32 type) {
    SDL_Event event;
    SDL_zero(event);
    event.type = type;
    SDL_PushEvent(&event);
}

/// Returns how many polls it took.
int pause_until_key(tickreel::Session& session) {
    if (!session.headless()) push(SDL_KEYDOWN);
    int polls = 0;
    for (SDL_Event event; !session.poll(event) || event.type != SDL_KEYDOWN; ++polls) SDL_Delay(1);
    return polls;
}

std::string self() {
    const char* reel = std::getenv("SELF");
    return reel != nullptr ? reel : "";
}

const std::unique_ptr<tickreel::Session> global =
    std::getenv("GLOBAL") != nullptr ? std::make_unique<tickreel::Session>() : nullptr;

/// False if the game cannot go on.
bool play(tickreel::Session& session, const std::string& habit) {
    if (habit == "no-assets") return false;
    if (habit == "blocked") {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, nullptr);
    }
    // As `signal` sets it in strict C.
    if (habit == "handled") sysv_signal(SIGSEGV, [](int) { std::exit(0); });
    if (habit == "stuck") {
        struct sigaction action{};
        action.sa_handler = [](int) { std::exit(1); };
        sigfillset(&action.sa_mask);
        sigaction(SIGINT, &action, nullptr);
    }
    SDL_Init(SDL_INIT_VIDEO);
    for (int tick = 1, events = 0; tick <= 10; ++tick, session.tick()) {
        for (SDL_Event event; session.poll(event); ++events) {
            if (event.type != SDL_QUIT) continue;
            std::printf("saved at tick %d\n", tick);
            SDL_Quit();
            return true;
        }
        tickreel::observe("events", events);
        if (habit == "mouse") {
            Input input{{.x = tick, .wheel = 1}};
            session.input(input);
            tickreel::observe("dt", session.dt());
            tickreel::observe("input", input);
        }
        for (const char enemy : habit.starts_with("enemies=") ? habit.substr(8) : "")
            tickreel::observe("enemy", enemy);
        if (habit == "dt" && tick == 5) SDL_Delay(100);
        if (habit == "dt" && tick % 9 == 1) std::printf("dt %.3f\n", session.dt());
        if (tick != 5) continue;
        if (habit == "pause") tickreel::emit("paused", pause_until_key(session));
        if (habit == "quit") push(SDL_QUIT);
        if (habit == "key") push(SDL_KEYDOWN);
        if (habit == "peek") tickreel::emit("peeked", session.poll(nullptr));
        if (habit == "terminated") std::raise(SIGTERM);
        if (habit == "handled") std::raise(SIGSEGV);
        if (habit == "fatal") return false;
        if (habit == "stuck") {
            SDL_Delay(3100);
            std::raise(SIGINT);
        }
    }
    SDL_Quit();
    return true;
}

bool play_level(const std::string& habit) {
    tickreel::Session session({.record_to = self()});
    return play(session, habit);
}

} // namespace

int main(int /*argc*/, char** argv) {
    const std::string habit = argv[1];
    if (habit == "levels") play_level(habit);
    if (global ? play(*global, habit) : play_level(habit)) return 0;
    if (habit == "fatal") std::abort();
    return 1;
}
