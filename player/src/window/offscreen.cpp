#include "window/offscreen.hpp"
#include "picture/palette.hpp"
#include <stb_image_write.h>

namespace tickreel::view {
namespace {

/// SDL's software renderer snaps each vertex to a pixel, so it draws large and the result is shrunk.
constexpr int oversampling = 2;

void clear(SDL_Surface* surface) { SDL_FillRect(surface, nullptr, palette::backdrop >> 8); }

} // namespace

Offscreen::Offscreen(Point size, float scale)
    : surface_(made(SDL_CreateRGBSurfaceWithFormat(0, static_cast<int>(size.x * scale) * oversampling,
                                                   static_cast<int>(size.y * scale) * oversampling, 32,
                                                   SDL_PIXELFORMAT_RGB888))),
      renderer_(made(SDL_CreateSoftwareRenderer(surface_.get()))),
      gui_(renderer_.get(), scale * oversampling) {
    SDL_RenderSetScale(renderer_.get(), scale * oversampling, scale * oversampling);
    clear(surface_.get());
}

Bitmap Offscreen::take() {
    SDL_RenderFlush(renderer_.get());
    Bitmap bitmap{surface_->w / oversampling, surface_->h / oversampling};
    bitmap.pixels.resize(static_cast<std::size_t>(bitmap.width) * bitmap.height);
    const auto shrunk = made(SDL_CreateRGBSurfaceWithFormatFrom(
        bitmap.pixels.data(), bitmap.width, bitmap.height, 32, 4 * bitmap.width, surface_->format->format));
    SDL_SoftStretchLinear(surface_.get(), nullptr, shrunk.get(), nullptr);
    for (Colour& pixel : bitmap.pixels) pixel = pixel << 8 | 0xFF;
    clear(surface_.get());
    return bitmap;
}

std::string png_of(const Bitmap& bitmap) {
    std::vector<Uint8> rgb(3 * bitmap.pixels.size());
    SDL_ConvertPixels(bitmap.width, bitmap.height, SDL_PIXELFORMAT_RGBA8888, bitmap.pixels.data(),
                      4 * bitmap.width, SDL_PIXELFORMAT_RGB24, rgb.data(), 3 * bitmap.width);
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &png, bitmap.width, bitmap.height, 3, rgb.data(), 0) == 0)
        throw Error("cannot encode the PNG: out of memory");
    return png;
}

} // namespace tickreel::view
