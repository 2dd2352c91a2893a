// With WITH_SESSION it has a Session, which records to $SELF by itself. Without, it is for the preload
// library.

#include "walk.hpp"
#include <SDL.h>
#include <fstream>
#include <tickreel/session.hpp>

int main() {
#ifdef WITH_SESSION
    tickreel::Session session({.record_to = variable("SELF")});
#endif
    Walk::settle_in();
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Renderer* renderer = SDL_CreateRenderer(SDL_CreateWindow("walk", 0, 0, 64, 48, 0), -1, 0);
    for (Walk walk; !walk.over();) {
#ifdef WITH_SESSION
        const Uint8* keys = session.keys();
#else
        SDL_PumpEvents();
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
#endif
        try {
            walk.step(keys[SDL_SCANCODE_RIGHT] != 0, keys[SDL_SCANCODE_SPACE] != 0);
        } catch (const std::exception&) {
            if (variable("CATCH").empty()) throw;
            return 5;
        }
        if (walk.ticks == 5 && !variable("READ").empty()) walk.luck = std::ifstream(variable("READ")).get();
        tickreel::observe("walk", walk);
        if (tickreel::Scene* scene = tickreel::scene())
            scene->layer("bodies").circle(1, {static_cast<float>(walk.x), 0}, 2.5F);
        SDL_RenderPresent(renderer);
#ifdef WITH_SESSION
        session.tick();
        if (session.headless()) continue;
#endif
        SDL_Delay(1);
    }
    if (!variable("SAVE").empty()) std::ofstream(variable("SAVE")) << "saved";
    SDL_DestroyRenderer(renderer);
    SDL_Quit();
}
