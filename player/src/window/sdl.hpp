#pragma once

#include <SDL.h>
#include <memory>
#include <string>
#include <tickreel/error.hpp>

namespace tickreel {

struct SdlDeleter {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
};

template <class T> using Owned = std::unique_ptr<T, SdlDeleter>;

/// Owns what an SDL call has returned, or throws its error.
template <class T> Owned<T> made(T* object) {
    if (object == nullptr) throw Error(std::string("cannot draw: ") + SDL_GetError());
    return Owned<T>(object);
}

/// Holds SDL's video open. Without a display it throws an `Error` with the given message.
struct Video {
    explicit Video(const char* without_display) {
        const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
        // Without a display SDL picks a driver that shows nothing, and the window would run unseen for ever.
        const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "";
        if (!started ||
            ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr))
            throw Error(without_display);
    }
    ~Video() { SDL_Quit(); }
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
};

} // namespace tickreel
