#pragma once

#include <SDL.h>
#include <tickreel/devices.hpp>

namespace tickreel {

/// Forgets which buttons went down, at the start of a tick.
void begin_tick(Devices& devices);

/// Mouse positions stay in the renderer's logical pixels.
void apply_event(const SDL_Event& event, Devices& devices);

} // namespace tickreel
