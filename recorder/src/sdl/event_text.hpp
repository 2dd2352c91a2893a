#pragma once

// SDL's events as a reel's input events.

#include <SDL.h>
#include <optional>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// Empty for an event that is no input, such as one of the game's own.
std::optional<InputEvent> to_input_event(const SDL_Event& event);

/// Throws `BadInput`. As SDL's own do, a drop event owns its text.
SDL_Event to_sdl_event(const InputEvent& event);

/// The id of the process's n-th open window, or 0. The ids themselves depend on the video driver.
Uint32 window_id(int ordinal);

} // namespace tickreel
