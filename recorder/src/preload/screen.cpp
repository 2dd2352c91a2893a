#include "preload/screen.hpp"
#include "preload/hook.hpp"
#include <tickreel/hash.hpp>

namespace tickreel::preload {
namespace {

using Call = Draw::Call;

std::uint64_t hash_draw(const Draw& draw, std::uint64_t before) {
    const std::array reals{draw.dst.x, draw.dst.y,   draw.dst.w,  draw.dst.h,
                           draw.angle, draw.pivot_x, draw.pivot_y};
    return hash_numbers({before, static_cast<std::uint64_t>(draw.call), draw.flip, draw.colour, draw.blend,
                         draw.content, hash_bytes(std::as_bytes(std::span(&draw.src, 1))),
                         hash_bytes(std::as_bytes(std::span(reals)))});
}

} // namespace

bool Screen::rasterises() {
    // Only a reel can tell in advance when the game stops reading pixels back.
    if (!always_rasterises_)
        always_rasterises_ =
            recording_.wants_pixels() ||
            (recording_.request().driver != Request::Driver::nobody && game_imports("SDL_RenderReadPixels"));
    return *always_rasterises_ || recording_.feed().tick() <= last_pixel_read_;
}

std::uint64_t hash_numbers(std::initializer_list<std::uint64_t> numbers) {
    return hash_bytes(std::as_bytes(std::span(numbers.begin(), numbers.size())));
}

std::uint64_t hash_pixels(const void* pixels, int pitch, SDL_Point size, Uint32 format) {
    const std::size_t bits =
        SDL_BITSPERPIXEL(format) < 8 ? SDL_BITSPERPIXEL(format) : 8 * SDL_BYTESPERPIXEL(format);
    const std::size_t width = (static_cast<std::size_t>(size.x) * bits + 7) / 8;
    std::vector<std::uint64_t> rows(static_cast<std::size_t>(size.y));
    for (std::size_t y = 0; y < rows.size(); ++y)
        rows[y] = hash_bytes(
            {static_cast<const std::byte*>(pixels) + static_cast<std::ptrdiff_t>(y) * pitch, width});
    return hash_bytes(std::as_bytes(std::span(rows)), format);
}

std::uint64_t hash_surface(SDL_Surface* surface) {
    SDL_LockSurface(surface);
    const std::uint64_t pixels =
        hash_pixels(surface->pixels, surface->pitch, {surface->w, surface->h}, surface->format->format);
    SDL_UnlockSurface(surface);
    const SDL_Palette* palette = surface->format->palette;
    Uint32 key = 0;
    const bool has_key = SDL_HasColorKey(surface) == SDL_TRUE && SDL_GetColorKey(surface, &key) == 0;
    return hash_numbers(
        {pixels, has_key ? key + 1ULL : 0,
         palette != nullptr ? hash_bytes(std::as_bytes(std::span(palette->colors, palette->ncolors))) : 0});
}

void Screen::add(SDL_Renderer* renderer, const Draw& draw) {
    drawing_.push_back(draw);
    SDL_Texture* target = renderer != nullptr ? renderers[renderer].target : nullptr;
    if (target == nullptr || draw.call == Call::target) return;
    std::uint64_t& content = contents[target];
    content = hash_draw(draw, draw.call == Call::clear ? 0 : content);
}

void Screen::present(SDL_Window* window, SDL_Point window_size) {
    shown_.swap(drawing_);
    drawing_.clear();
    ++frames_;
    stage_ = {};
    if (SDL_Renderer* renderer = SDL_GetRenderer(window))
        SDL_RenderGetLogicalSize(renderer, &stage_.x, &stage_.y);
    if (stage_.x == 0) stage_ = window_size;
    if (!recording_.request().pictures.empty()) picture_ = take_picture(window);
}

void Screen::observe() {
    if (frames_ == 0) return;
    tickreel::observe("draws", shown_);
    tickreel::observe("frames", frames_);
    if (Scene* scene = tickreel::scene()) fill_scene(*scene);
    if (const auto file = recording_.picture_file(); file && picture_) save_picture(*picture_, *file);
}

void Screen::fill_scene(Scene& scene) const {
    const Scene::Point whole{static_cast<float>(stage_.x), static_cast<float>(stage_.y)};
    if (scene.stage_size().x == 0) scene.stage({0, 0}, whole);
    Scene::Layer& layer = scene.layer("draws");
    for (const Draw& draw : shown_) {
        const auto& [x, y, w, h] = draw.dst;
        const Scene::Colour colour = draw.colour | 0xFF;
        if (draw.call == Call::line)
            layer.line(Scene::no_entity, {x, y}, {x + w, y + h}, colour);
        else if (draw.call != Call::clear && draw.call <= Call::surface)
            layer.box(Scene::no_entity, {x, y}, w == 0 && h == 0 ? whole : Scene::Point{w, h}, colour);
    }
}

} // namespace tickreel::preload
