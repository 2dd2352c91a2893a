#pragma once

#include <SDL.h>
#include <filesystem>
#include <memory>

namespace tickreel {

struct FreeSurface {
    void operator()(SDL_Surface* surface) const { SDL_FreeSurface(surface); }
};
using Picture = std::unique_ptr<SDL_Surface, FreeSurface>;

/// What the game has drawn in the window, without the bars round a logical size. Null if it has no pixels.
Picture take_picture(SDL_Window* window);

/// Throws `Error`. The file appears whole, for a viewer that is waiting for it.
void save_picture(SDL_Surface& picture, const std::filesystem::path& file);

} // namespace tickreel
