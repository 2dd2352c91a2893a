#include "sdl/keys.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

constexpr std::string_view unnamed = "scancode";

} // namespace

std::string key_name(SDL_Scancode key) {
    std::string name = SDL_GetScancodeName(key);
    // Two keys are named Return, and X11 gives the application key the menu key's name.
    if (name.empty() || key == SDL_SCANCODE_APPLICATION || SDL_GetScancodeFromName(name.c_str()) != key)
        return fmt::format("{}{}", unnamed, static_cast<int>(key));
    std::ranges::replace(name, ' ', '_');
    return name;
}

SDL_Scancode key_named(const std::string& name) {
    if (name.starts_with(unnamed)) {
        std::uint16_t number = 0;
        scalar_of(number).assign(name.substr(unnamed.size()));
        if (number < SDL_NUM_SCANCODES) return static_cast<SDL_Scancode>(number);
    }
    std::string spaced = name;
    std::ranges::replace(spaced, '_', ' ');
    const SDL_Scancode key = SDL_GetScancodeFromName(spaced.c_str());
    if (key == SDL_SCANCODE_UNKNOWN)
        throw Error(
            fmt::format("there is no key {}: keys have SDL's names, such as A, Left, Space, Return and "
                        "Left_Shift",
                        quote(name)));
    return key;
}

SDL_Keycode usual_keycode(SDL_Scancode key) {
    constexpr std::string_view from_a = "abcdefghijklmnopqrstuvwxyz1234567890\r\x1B\b\t -=[]\\#;'`,./";
    if (key < SDL_SCANCODE_A) return SDLK_UNKNOWN;
    if (key <= SDL_SCANCODE_SLASH) return from_a[key - SDL_SCANCODE_A];
    return key == SDL_SCANCODE_DELETE ? SDLK_DELETE : SDL_SCANCODE_TO_KEYCODE(key);
}

} // namespace tickreel
