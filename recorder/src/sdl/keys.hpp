#pragma once

#include <SDL.h>
#include <string>

namespace tickreel {

/// Such as `Left` or `Left_Shift`.
std::string key_name(SDL_Scancode key);
/// Throws `Error`.
SDL_Scancode key_named(const std::string& name);

/// What the key means on a US keyboard.
SDL_Keycode usual_keycode(SDL_Scancode key);

} // namespace tickreel
