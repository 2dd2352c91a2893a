// What the game may ask about the displays.

#include "preload/host.hpp"
#include <fmt/format.h>

using namespace tickreel::preload;

namespace {

constexpr int usual_width = 1920, usual_height = 1080, usual_rate = 60;

int recorded(const std::string& name, std::string_view part, int usual, int real) {
    return host->outside(fmt::format("{}.{}", name, part), usual, [&] { return real; });
}

template <class Query> int answer_mode(const std::string& name, SDL_DisplayMode* mode, Query query) {
    SDL_DisplayMode real{};
    if (recorded(name, "status", 0, host->live() ? query(&real) : 0) != 0) return -1;
    *mode = {SDL_PIXELFORMAT_RGB888, recorded(name, "width", usual_width, real.w),
             recorded(name, "height", usual_height, real.h),
             recorded(name, "rate", usual_rate, real.refresh_rate)};
    return 0;
}

template <class Query> int answer_area(const std::string& name, SDL_Rect* area, Query query) {
    SDL_Rect real{};
    if (recorded(name, "status", 0, host->live() ? query(&real) : 0) != 0) return -1;
    *area = {recorded(name, "x", 0, real.x), recorded(name, "y", 0, real.y),
             recorded(name, "width", usual_width, real.w), recorded(name, "height", usual_height, real.h)};
    return 0;
}

std::string display_name(int display, std::string_view part = "") {
    return fmt::format("display{}{}", display, part);
}

int answer_desktop(int display, SDL_DisplayMode* mode) {
    return answer_mode(display_name(display), mode,
                       [&](auto* real) { return SDL_GetDesktopDisplayMode(display, real); });
}

} // namespace

SDL_DisplayMode tickreel::preload::desktop_mode(int display) {
    SDL_DisplayMode mode{};
    answer_desktop(display, &mode);
    return mode;
}

extern "C" {

int SDL_GetNumVideoDisplays() {
    HOOK(SDL_GetNumVideoDisplays, );
    return host->outside("displays", 1, SDL_GetNumVideoDisplays);
}

int SDL_GetNumDisplayModes(int display) {
    HOOK(SDL_GetNumDisplayModes, display);
    return host->outside(display_name(display, ".modes"), 1, [&] { return SDL_GetNumDisplayModes(display); });
}

int SDL_GetDisplayMode(int display, int index, SDL_DisplayMode* mode) {
    HOOK(SDL_GetDisplayMode, display, index, mode);
    return answer_mode(display_name(display, fmt::format(".mode{}", index)), mode,
                       [&](auto* real) { return SDL_GetDisplayMode(display, index, real); });
}

int SDL_GetDesktopDisplayMode(int display, SDL_DisplayMode* mode) {
    HOOK(SDL_GetDesktopDisplayMode, display, mode);
    return answer_desktop(display, mode);
}

int SDL_GetCurrentDisplayMode(int display, SDL_DisplayMode* mode) {
    HOOK(SDL_GetCurrentDisplayMode, display, mode);
    return answer_mode(display_name(display, ".current"), mode,
                       [&](auto* real) { return SDL_GetCurrentDisplayMode(display, real); });
}

int SDL_GetWindowDisplayMode(SDL_Window* window, SDL_DisplayMode* mode) {
    HOOK(SDL_GetWindowDisplayMode, window, mode);
    return answer_mode("window.mode", mode,
                       [&](auto* real) { return SDL_GetWindowDisplayMode(window, real); });
}

int SDL_GetWindowDisplayIndex(SDL_Window* window) {
    HOOK(SDL_GetWindowDisplayIndex, window);
    return host->outside("window.display", 0, [&] { return SDL_GetWindowDisplayIndex(window); });
}

int SDL_GetDisplayBounds(int display, SDL_Rect* area) {
    HOOK(SDL_GetDisplayBounds, display, area);
    return answer_area(display_name(display, ".bounds"), area,
                       [&](auto* real) { return SDL_GetDisplayBounds(display, real); });
}

int SDL_GetDisplayUsableBounds(int display, SDL_Rect* area) {
    HOOK(SDL_GetDisplayUsableBounds, display, area);
    return answer_area(display_name(display, ".usable"), area,
                       [&](auto* real) { return SDL_GetDisplayUsableBounds(display, real); });
}

int SDL_GetDisplayDPI(int display, float* diagonal, float* horizontal, float* vertical) {
    HOOK(SDL_GetDisplayDPI, display, diagonal, horizontal, vertical);
    constexpr float usual = 96;
    const float dpi = host->outside(display_name(display, ".dpi"), usual, [&] {
        float real = 0;
        return SDL_GetDisplayDPI(display, &real, nullptr, nullptr) == 0 ? real : usual;
    });
    for (float* result : {diagonal, horizontal, vertical})
        if (result != nullptr) *result = dpi;
    return 0;
}

} // extern "C"
