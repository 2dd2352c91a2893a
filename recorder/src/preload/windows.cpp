#include "preload/host.hpp"

namespace tickreel::preload {

void Windows::resize(SDL_Window* window, SDL_Point size) {
    windows_[window].size = size;
    if (host->recording.headless()) SDL_SetWindowSize(window, size.x, size.y);
}

void Windows::set_size(SDL_Window* window, SDL_Point size) {
    windows_[window].windowed_size = size;
    if (fullscreen(window) != SDL_WINDOW_FULLSCREEN_DESKTOP) resize(window, size);
}

void Windows::set_fullscreen(SDL_Window* window, Uint32 mode) {
    mode &= SDL_WINDOW_FULLSCREEN_DESKTOP;
    if (std::exchange(windows_[window].fullscreen, mode) == mode) return;
    if (mode != SDL_WINDOW_FULLSCREEN_DESKTOP) {
        resize(window, windows_[window].windowed_size);
        return;
    }
    const SDL_DisplayMode desktop = desktop_mode(0);
    resize(window, {desktop.w, desktop.h});
}

void Windows::apply(const SDL_Event& event) {
    constexpr int longest_side = 16384; // As SDL has it.
    const SDL_WindowEvent& news = event.window;
    if (event.type != SDL_WINDOWEVENT ||
        (news.event != SDL_WINDOWEVENT_RESIZED && news.event != SDL_WINDOWEVENT_SIZE_CHANGED))
        return;
    SDL_Window* window = SDL_GetWindowFromID(news.windowID);
    if (window == nullptr) return;
    resize(window, {std::clamp(news.data1, 1, longest_side), std::clamp(news.data2, 1, longest_side)});
    if (fullscreen(window) == 0) windows_[window].windowed_size = size(window);
}

} // namespace tickreel::preload
