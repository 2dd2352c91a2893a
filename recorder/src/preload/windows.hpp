#pragma once

#include <SDL.h>
#include <map>

namespace tickreel::preload {

/// The sizes of the game's windows, as its own calls and the recorded events leave them. A window manager
/// takes its time, and a replay has none.
class Windows {
public:
    void set_size(SDL_Window* window, SDL_Point size);
    /// `mode` is as SDL_SetWindowFullscreen takes it.
    void set_fullscreen(SDL_Window* window, Uint32 mode);
    void apply(const SDL_Event& event);
    void forget(SDL_Window* window) { windows_.erase(window); }

    [[nodiscard]] SDL_Point size(SDL_Window* window) { return windows_[window].size; }
    [[nodiscard]] Uint32 fullscreen(SDL_Window* window) { return windows_[window].fullscreen; }

private:
    struct Window {
        SDL_Point size{}, windowed_size{};
        Uint32 fullscreen = 0;
    };

    void resize(SDL_Window* window, SDL_Point size);

    std::map<SDL_Window*, Window> windows_;
};

/// The desktop's mode: the real one when recorded, and 1920 by 1080 for a script or the bot.
SDL_DisplayMode desktop_mode(int display);

} // namespace tickreel::preload
