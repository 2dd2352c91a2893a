// Where pixels go in or come out: textures, the window's surface, and the end of a frame.

#include "preload/host.hpp"

using namespace tickreel;
using namespace tickreel::preload;

namespace {

struct Texture {
    explicit Texture(SDL_Texture* texture)
        : valid(SDL_QueryTexture(texture, &format, nullptr, &whole.w, &whole.h) == 0) {
        if (valid && SDL_ISPIXELFORMAT_FOURCC(format)) host->refuse_drawing("YUV textures");
    }

    [[nodiscard]] int pitch() const { return whole.w * static_cast<int>(SDL_BYTESPERPIXEL(format)); }
    [[nodiscard]] SDL_Rect part(const SDL_Rect* area) const {
        SDL_Rect within{};
        return SDL_IntersectRect(area != nullptr ? area : &whole, &whole, &within) == SDL_TRUE ? within
                                                                                               : SDL_Rect{};
    }

    Uint32 format = 0;
    SDL_Rect whole{};
    bool valid;
};

/// What a locked texture shows the game. A driver's own memory would hold whatever it last did.
struct Shadow {
    std::vector<std::byte> pixels;
    SDL_Rect area{};
    std::byte* start = nullptr;
    Picture surface;
};

std::map<SDL_Texture*, Shadow>& shadows() {
    static auto* const all = new std::map<SDL_Texture*, Shadow>;
    return *all;
}

SDL_Texture* adopt(SDL_Renderer* renderer, SDL_Texture* texture, std::uint64_t content) {
    shadows().erase(texture);
    if (host->screen.renderers.contains(renderer))
        host->screen.contents[texture] = content;
    else
        host->screen.contents.erase(texture);
    return texture;
}

bool is_for_a_window(SDL_Texture* texture) {
    return texture != nullptr && host->screen.contents.contains(texture);
}

int update(SDL_Texture* texture, const SDL_Rect* area, const void* pixels, int pitch) {
    const Texture about(texture);
    if (!is_for_a_window(texture) || !about.valid || pixels == nullptr)
        return SDL_UpdateTexture(texture, area, pixels, pitch);
    const SDL_Rect part = about.part(area);
    const std::uint64_t hash = hash_pixels(pixels, pitch, {part.w, part.h}, about.format);
    std::uint64_t& content = host->screen.contents[texture];
    content = SDL_RectEquals(&part, &about.whole) == SDL_TRUE
                  ? hash
                  : hash_numbers({content, hash, static_cast<std::uint64_t>(part.x),
                                  static_cast<std::uint64_t>(part.y)});
    return host->screen.rasterises() ? SDL_UpdateTexture(texture, area, pixels, pitch) : 0;
}

Shadow* lock(SDL_Texture* texture, const Texture& about, const SDL_Rect* area) {
    if (!about.valid) return nullptr;
    Shadow& shadow = shadows()[texture];
    shadow.pixels.resize(static_cast<std::size_t>(about.pitch()) * about.whole.h);
    shadow.area = about.part(area);
    const int offset =
        shadow.area.y * about.pitch() + shadow.area.x * static_cast<int>(SDL_BYTESPERPIXEL(about.format));
    shadow.start = shadow.pixels.data() + offset;
    return &shadow;
}

/// `show` is the real call. It comes before the tick ends, so that its wait is part of the frame.
template <class Show> int present_surface(SDL_Window* window, Show show) {
    SDL_Surface* surface = SDL_GetWindowSurface(window);
    if (surface == nullptr) return -1;
    host->screen.add(nullptr, {.call = Draw::Call::surface, .colour = ~0U, .content = hash_surface(surface)});
    if (!host->recording.headless()) show();
    host->present(window);
    return 0;
}

} // namespace

extern "C" {

SDL_Texture* SDL_CreateTexture(SDL_Renderer* renderer, Uint32 format, int access, int width, int height) {
    GAMEPLAY_HOOK(SDL_CreateTexture, renderer, format, access, width, height);
    return adopt(renderer, SDL_CreateTexture(renderer, format, access, width, height),
                 hash_numbers({static_cast<std::uint64_t>(width), static_cast<std::uint64_t>(height)}));
}

SDL_Texture* SDL_CreateTextureFromSurface(SDL_Renderer* renderer, SDL_Surface* surface) {
    GAMEPLAY_HOOK(SDL_CreateTextureFromSurface, renderer, surface);
    SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, surface);
    return texture != nullptr ? adopt(renderer, texture, hash_surface(surface)) : nullptr;
}

void SDL_DestroyTexture(SDL_Texture* texture) {
    HOOK(SDL_DestroyTexture, texture);
    for (auto& renderer : host->screen.renderers)
        if (renderer.second.target == texture) renderer.second.target = nullptr;
    SDL_DestroyTexture(adopt(nullptr, texture, 0));
}

SDL_Texture* SDL_GetRenderTarget(SDL_Renderer* renderer) {
    HOOK(SDL_GetRenderTarget, renderer);
    const auto known = host->screen.renderers.find(renderer);
    return known != host->screen.renderers.end() ? known->second.target : SDL_GetRenderTarget(renderer);
}

int SDL_UpdateTexture(SDL_Texture* texture, const SDL_Rect* area, const void* pixels, int pitch) {
    GAMEPLAY_HOOK(SDL_UpdateTexture, texture, area, pixels, pitch);
    return update(texture, area, pixels, pitch);
}

int SDL_LockTexture(SDL_Texture* texture, const SDL_Rect* area, void** pixels, int* pitch) {
    GAMEPLAY_HOOK(SDL_LockTexture, texture, area, pixels, pitch);
    const Texture about(texture);
    const Shadow* shadow = lock(texture, about, area);
    if (shadow == nullptr) return -1;
    *pixels = shadow->start;
    *pitch = about.pitch();
    return 0;
}

int SDL_LockTextureToSurface(SDL_Texture* texture, const SDL_Rect* area, SDL_Surface** surface) {
    GAMEPLAY_HOOK(SDL_LockTextureToSurface, texture, area, surface);
    const Texture about(texture);
    Shadow* shadow = lock(texture, about, area);
    if (shadow == nullptr) return -1;
    shadow->surface.reset(SDL_CreateRGBSurfaceWithFormatFrom(shadow->start, shadow->area.w, shadow->area.h, 0,
                                                             about.pitch(), about.format));
    *surface = shadow->surface.get();
    return *surface != nullptr ? 0 : -1;
}

void SDL_UnlockTexture(SDL_Texture* texture) {
    GAMEPLAY_HOOK(SDL_UnlockTexture, texture);
    if (const auto shadow = shadows().find(texture); shadow != shadows().end())
        update(texture, &shadow->second.area, shadow->second.start, Texture(texture).pitch());
}

int SDL_RenderReadPixels(SDL_Renderer* renderer, const SDL_Rect* area, Uint32 format, void* pixels,
                         int pitch) {
    GAMEPLAY_HOOK(SDL_RenderReadPixels, renderer, area, format, pixels, pitch);
    static TickNumber noted = 0;
    const TickNumber tick = host->recording.feed().tick();
    if (host->screen.renderers.contains(renderer) && std::exchange(noted, tick) != tick) {
        host->caveat(
            "the game reads pixels back from the renderer, and these differ between graphics drivers");
        Feed& feed = host->recording.feed();
        if (!feed.replaying()) feed.add_once({std::string(read_pixels_event)});
    }
    return SDL_RenderReadPixels(renderer, area, format, pixels, pitch);
}

void SDL_RenderPresent(SDL_Renderer* renderer) {
    GAMEPLAY_HOOK(SDL_RenderPresent, renderer);
    const auto known = host->screen.renderers.find(renderer);
    if (known == host->screen.renderers.end() || host->screen.rasterises())
        SDL_RenderPresent(renderer);
    else
        SDL_RenderFlush(renderer); // Settings are queued too.
    if (known != host->screen.renderers.end()) host->present(known->second.window);
}

int SDL_UpdateWindowSurface(SDL_Window* window) {
    GAMEPLAY_HOOK(SDL_UpdateWindowSurface, window);
    return present_surface(window, [&] { SDL_UpdateWindowSurface(window); });
}

int SDL_UpdateWindowSurfaceRects(SDL_Window* window, const SDL_Rect* areas, int count) {
    GAMEPLAY_HOOK(SDL_UpdateWindowSurfaceRects, window, areas, count);
    return present_surface(window, [&] { SDL_UpdateWindowSurfaceRects(window, areas, count); });
}

} // extern "C"
