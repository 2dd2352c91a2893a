// Windows and renderers.

#include "preload/host.hpp"
#include <fmt/format.h>

using namespace tickreel::preload;

namespace {

SDL_Window* create_window(const char* title, SDL_Rect place, Uint32 flags) {
    if ((flags & SDL_WINDOW_VULKAN) != 0) host->refuse_drawing("Vulkan");
    Uint32 unwanted = SDL_WINDOW_ALLOW_HIGHDPI; // A replay would have fewer pixels.
    if (host->recording.headless()) unwanted |= SDL_WINDOW_OPENGL | SDL_WINDOW_FULLSCREEN_DESKTOP;
    SDL_Window* window = SDL_CreateWindow(title, place.x, place.y, place.w, place.h, flags & ~unwanted);
    if (window == nullptr) return nullptr;
    host->windows.forget(window);
    host->windows.set_size(window, {std::max(place.w, 1), std::max(place.h, 1)});
    host->windows.set_fullscreen(window, flags);
    return window;
}

SDL_Renderer* create_renderer(SDL_Window* window, int driver, Uint32 flags) {
    // The software renderer would wait for a vertical blank of its own making.
    if (host->recording.headless()) SDL_SetHintWithPriority(SDL_HINT_RENDER_VSYNC, "0", SDL_HINT_OVERRIDE);
    SDL_Renderer* renderer = host->recording.headless() ? nullptr : SDL_CreateRenderer(window, driver, flags);
    if (renderer == nullptr) renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_SOFTWARE);
    if (renderer != nullptr) host->screen.renderers[renderer] = {window, flags};
    return renderer;
}

void answer(SDL_Point point, int* x, int* y) {
    if (x != nullptr) *x = point.x;
    if (y != nullptr) *y = point.y;
}

void tell(const char* title, const char* message) {
    fmt::print(stderr, "{}: {}\n", title != nullptr ? title : "", message != nullptr ? message : "");
}

} // namespace

extern "C" {

SDL_Window* SDL_CreateWindow(const char* title, int x, int y, int width, int height, Uint32 flags) {
    GAMEPLAY_HOOK(SDL_CreateWindow, title, x, y, width, height, flags);
    return create_window(title, {x, y, width, height}, flags);
}

SDL_Renderer* SDL_CreateRenderer(SDL_Window* window, int driver, Uint32 flags) {
    GAMEPLAY_HOOK(SDL_CreateRenderer, window, driver, flags);
    return create_renderer(window, driver, flags);
}

int SDL_CreateWindowAndRenderer(int width, int height, Uint32 flags, SDL_Window** window,
                                SDL_Renderer** renderer) {
    GAMEPLAY_HOOK(SDL_CreateWindowAndRenderer, width, height, flags, window, renderer);
    *window =
        create_window(nullptr, {SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, width, height}, flags);
    *renderer = *window != nullptr ? create_renderer(*window, -1, 0) : nullptr;
    return *renderer != nullptr ? 0 : -1;
}

void SDL_DestroyRenderer(SDL_Renderer* renderer) {
    HOOK(SDL_DestroyRenderer, renderer);
    host->screen.renderers.erase(renderer);
    SDL_DestroyRenderer(renderer);
}

/// One answer for every driver, so that the game takes one path.
int SDL_GetRendererInfo(SDL_Renderer* renderer, SDL_RendererInfo* info) {
    HOOK_IF(this_thread.is_game_thread && host->screen.renderers.contains(renderer), SDL_GetRendererInfo,
            renderer, info);
    constexpr int longest_side = 8192;
    const Uint32 asked = host->screen.renderers[renderer].flags;
    const Uint32 kind = (asked & SDL_RENDERER_SOFTWARE) != 0 ? 0 : SDL_RENDERER_ACCELERATED;
    *info = {
        "tickreel",
        asked | kind | SDL_RENDERER_TARGETTEXTURE,
        4,
        {SDL_PIXELFORMAT_ARGB8888, SDL_PIXELFORMAT_ABGR8888, SDL_PIXELFORMAT_RGB888, SDL_PIXELFORMAT_BGR888},
        longest_side,
        longest_side};
    return 0;
}

int SDL_GetRendererOutputSize(SDL_Renderer* renderer, int* width, int* height) {
    HOOK(SDL_GetRendererOutputSize, renderer, width, height);
    const auto known = host->screen.renderers.find(renderer);
    if (known == host->screen.renderers.end() || known->second.target != nullptr)
        return SDL_GetRendererOutputSize(renderer, width, height);
    answer(host->windows.size(known->second.window), width, height);
    return 0;
}

void SDL_GetWindowSize(SDL_Window* window, int* width, int* height) {
    HOOK(SDL_GetWindowSize, window, width, height);
    answer(host->windows.size(window), width, height);
}

void SDL_SetWindowSize(SDL_Window* window, int width, int height) {
    HOOK(SDL_SetWindowSize, window, width, height);
    if (!host->recording.headless()) SDL_SetWindowSize(window, width, height);
    if (width > 0 && height > 0) host->windows.set_size(window, {width, height});
}

int SDL_SetWindowFullscreen(SDL_Window* window, Uint32 mode) {
    HOOK(SDL_SetWindowFullscreen, window, mode);
    if (!host->recording.headless()) SDL_SetWindowFullscreen(window, mode);
    host->windows.set_fullscreen(window, mode);
    return 0;
}

Uint32 SDL_GetWindowFlags(SDL_Window* window) {
    HOOK(SDL_GetWindowFlags, window);
    constexpr Uint32 usual = SDL_WINDOW_SHOWN | SDL_WINDOW_INPUT_FOCUS | SDL_WINDOW_MOUSE_FOCUS;
    constexpr Uint32 of_desktop = usual | SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED | SDL_WINDOW_MAXIMIZED;
    constexpr Uint32 of_game = SDL_WINDOW_BORDERLESS | SDL_WINDOW_RESIZABLE;
    const Uint32 real = SDL_GetWindowFlags(window);
    return (real & of_game) | host->windows.fullscreen(window) |
           host->outside("window.flags", usual, [&] { return real & of_desktop; });
}

void SDL_GetWindowPosition(SDL_Window* window, int* x, int* y) {
    HOOK(SDL_GetWindowPosition, window, x, y);
    SDL_Point real{};
    SDL_GetWindowPosition(window, &real.x, &real.y);
    answer({host->outside("window.x", 0, [&] { return real.x; }),
            host->outside("window.y", 0, [&] { return real.y; })},
           x, y);
}

int SDL_ShowSimpleMessageBox(Uint32 flags, const char* title, const char* message, SDL_Window* window) {
    HOOK(SDL_ShowSimpleMessageBox, flags, title, message, window);
    if (!host->live() || SDL_ShowSimpleMessageBox(flags, title, message, window) != 0) tell(title, message);
    return 0;
}

int SDL_ShowMessageBox(const SDL_MessageBoxData* box, int* button) {
    HOOK(SDL_ShowMessageBox, box, button);
    static int boxes = 0;
    int pressed = -1;
    if (!host->live() || SDL_ShowMessageBox(box, &pressed) != 0) tell(box->title, box->message);
    pressed = host->outside(fmt::format("message_box{}", ++boxes), -1, [&] { return pressed; });
    if (button != nullptr) *button = pressed;
    return 0;
}

} // extern "C"
