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
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(mouse)); }
};

void push(Uint32 type) {
    SDL_Event event{.type = type};
    SDL_PushEvent(&event);
}

/// Returns how many polls it took.
int pause_until_key(tickreel::Session& session) {
    if (!session.headless()) push(SDL_KEYDOWN);
    int polls = 0;
    for (SDL_Event event; !session.poll(event) || event.type != SDL_KEYDOWN; ++polls) SDL_Delay(1);
    return polls;
}

} // namespace

int main(int /*argc*/, char** argv) {
    const std::string habit = argv[1];
    const char* self = std::getenv("SELF");
    tickreel::Session session({.record_to = self != nullptr ? self : ""});
    SDL_Init(SDL_INIT_VIDEO);
    for (int tick = 1, events = 0; tick <= 10; ++tick, session.tick()) {
        for (SDL_Event event; session.poll(event); ++events) {
            if (event.type != SDL_QUIT) continue;
            std::printf("saved at tick %d\n", tick);
            SDL_Quit();
            return 0;
        }
        tickreel::observe("events", events);
        if (habit == "mouse") {
            Input input{{.x = tick, .wheel = 1}};
            session.input(input);
            tickreel::observe("input", input);
        }
        for (const char enemy : habit.starts_with("enemies=") ? habit.substr(8) : "")
            tickreel::observe("enemy", enemy);
        if (habit == "dt" && tick == 5) SDL_Delay(100);
        if (habit == "dt" && tick % 9 == 1) std::printf("dt %.3f\n", session.dt());
        if (tick != 5) continue;
        if (habit == "pause") tickreel::emit("paused", pause_until_key(session));
        if (habit == "quit") push(SDL_QUIT);
        if (habit == "terminated") std::raise(SIGTERM);
    }
    SDL_Quit();
}
