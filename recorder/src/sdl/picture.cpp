#include "sdl/picture.hpp"
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>

namespace tickreel {

Picture take_picture(SDL_Window* window) {
    constexpr Uint32 format = SDL_PIXELFORMAT_RGB888;
    if (window == nullptr) return nullptr;
    SDL_Renderer* renderer = SDL_GetRenderer(window);
    if (renderer == nullptr)
        return Picture(SDL_ConvertSurfaceFormat(SDL_GetWindowSurface(window), format, 0));

    SDL_Point output{}, logical{};
    SDL_GetRendererOutputSize(renderer, &output.x, &output.y);
    SDL_RenderGetLogicalSize(renderer, &logical.x, &logical.y);
    SDL_Rect viewport{}, area{0, 0, output.x, output.y};
    SDL_RenderGetViewport(renderer, &viewport);
    if (logical.x != 0) {
        SDL_FPoint scale{};
        SDL_RenderGetScale(renderer, &scale.x, &scale.y);
        area.w = std::min(output.x, static_cast<int>(static_cast<float>(logical.x) * scale.x));
        area.h = std::min(output.y, static_cast<int>(static_cast<float>(logical.y) * scale.y));
        area.x = (output.x - area.w) / 2;
        area.y = (output.y - area.h) / 2;
    }
    Picture picture(SDL_CreateRGBSurfaceWithFormat(0, area.w, area.h, 32, format));
    if (!picture) return nullptr;
    // Only what is in the viewport can be read.
    if (logical.x == 0) SDL_RenderSetViewport(renderer, nullptr);
    SDL_RenderReadPixels(renderer, &area, format, picture->pixels, picture->pitch);
    if (logical.x == 0 && !SDL_RectEquals(&viewport, &area)) SDL_RenderSetViewport(renderer, &viewport);
    return picture;
}

void save_picture(SDL_Surface& picture, const std::filesystem::path& file) {
    const std::filesystem::path partial = std::filesystem::path(file).replace_extension(".part");
    if (SDL_SaveBMP(&picture, partial.string().c_str()) != 0)
        throw Error(fmt::format("cannot write {}: {}", shown(file), SDL_GetError()));
    std::filesystem::rename(partial, file);
}

} // namespace tickreel
