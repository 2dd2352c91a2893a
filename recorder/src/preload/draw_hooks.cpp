// The renderer's calls. Each is noted, and made only if someone needs the pixels.

#include "preload/host.hpp"
#include <tickreel/hash.hpp>

using namespace tickreel;
using namespace tickreel::preload;
using Call = Draw::Call;

namespace {

float real(auto number) { return static_cast<float>(number); }

template <class Rect> Area<float> area_of(const Rect* rect) {
    return rect != nullptr ? Area<float>{real(rect->x), real(rect->y), real(rect->w), real(rect->h)}
                           : Area<float>{};
}

std::uint32_t packed(SDL_Color c) { return std::uint32_t{c.r} << 24 | c.g << 16 | c.b << 8 | c.a; }

void add_plain(SDL_Renderer* renderer, Call call, Area<float> area) {
    SDL_Color colour{};
    SDL_BlendMode blend = SDL_BLENDMODE_NONE;
    SDL_GetRenderDrawColor(renderer, &colour.r, &colour.g, &colour.b, &colour.a);
    if (call != Call::clear) SDL_GetRenderDrawBlendMode(renderer, &blend);
    host->screen.add(renderer, {.call = call, .colour = packed(colour), .blend = blend, .dst = area});
}

template <class Rect> void add_rect(SDL_Renderer* renderer, Call call, const Rect* rect) {
    if (rect == nullptr || rect->w != 0 || rect->h != 0) add_plain(renderer, call, area_of(rect));
}

template <class Rect> void add_rects(SDL_Renderer* renderer, Call call, const Rect* rects, int count) {
    for (int i = 0; rects != nullptr && i < count; ++i) add_rect(renderer, call, &rects[i]);
}

template <class Point> void add_points(SDL_Renderer* renderer, const Point* points, int count) {
    for (int i = 0; points != nullptr && i < count; ++i)
        add_plain(renderer, Call::point, {real(points[i].x), real(points[i].y), 1, 1});
}

void add_line(SDL_Renderer* renderer, auto x, auto y, auto to_x, auto to_y) {
    add_plain(renderer, Call::line, {real(x), real(y), real(to_x) - real(x), real(to_y) - real(y)});
}

template <class Point> void add_lines(SDL_Renderer* renderer, const Point* points, int count) {
    for (int i = 1; points != nullptr && i < count; ++i)
        add_line(renderer, points[i - 1].x, points[i - 1].y, points[i].x, points[i].y);
}

Draw textured(Call call, SDL_Texture* texture) {
    SDL_Color colour{};
    SDL_BlendMode blend = SDL_BLENDMODE_NONE;
    if (texture == nullptr) return {.call = call};
    SDL_GetTextureColorMod(texture, &colour.r, &colour.g, &colour.b);
    SDL_GetTextureAlphaMod(texture, &colour.a);
    SDL_GetTextureBlendMode(texture, &blend);
    return {
        .call = call, .colour = packed(colour), .blend = blend, .content = host->screen.contents[texture]};
}

template <class Rect, class Point = SDL_Point>
void add_copy(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Rect* src, const Rect* dst,
              double angle = 0, const Point* pivot = nullptr, SDL_RendererFlip flip = SDL_FLIP_NONE) {
    Draw draw = textured(Call::copy, texture);
    if (src != nullptr) draw.src = {src->x, src->y, src->w, src->h};
    draw.dst = area_of(dst);
    draw.angle = real(angle);
    draw.flip = static_cast<std::uint8_t>(flip);
    if (angle != 0) {
        draw.pivot_x = pivot != nullptr ? real(pivot->x) : draw.dst.w / 2;
        draw.pivot_y = pivot != nullptr ? real(pivot->y) : draw.dst.h / 2;
    }
    // An empty area draws nothing, and must not be taken for the whole.
    const bool empty =
        (dst != nullptr && (dst->w == 0 || dst->h == 0)) || (src != nullptr && SDL_RectEmpty(src));
    if (!empty) host->screen.add(renderer, draw);
}

template <class T> const T& nth(const void* first, int stride, std::ptrdiff_t index) {
    return *reinterpret_cast<const T*>(static_cast<const char*>(first) + index * stride);
}

/// One row for all the triangles: their bounds, and a hash of their corners.
void add_geometry(SDL_Renderer* renderer, SDL_Texture* texture, const float* xy, int xy_stride,
                  const SDL_Color* colours, int colour_stride, const float* uv, int uv_stride, int count,
                  const void* indices, int index_count, int index_size) {
    if (xy == nullptr || colours == nullptr || count <= 0) return;
    Draw draw = textured(Call::geometry, texture);
    SDL_FPoint least = nth<SDL_FPoint>(xy, xy_stride, 0), most = least;
    for (int i = 0; i < count; ++i) {
        const auto& corner = nth<SDL_FPoint>(xy, xy_stride, i);
        least = {std::min(least.x, corner.x), std::min(least.y, corner.y)};
        most = {std::max(most.x, corner.x), std::max(most.y, corner.y)};
        const SDL_FPoint texel =
            texture != nullptr && uv != nullptr ? nth<SDL_FPoint>(uv, uv_stride, i) : SDL_FPoint{};
        draw.content = hash_numbers({draw.content, std::bit_cast<std::uint64_t>(corner),
                                     std::bit_cast<std::uint64_t>(texel),
                                     packed(nth<SDL_Color>(colours, colour_stride, i))});
    }
    if (indices != nullptr && index_count > 0)
        draw.content = hash_bytes(
            {static_cast<const std::byte*>(indices), static_cast<std::size_t>(index_count) * index_size},
            draw.content);
    draw.dst = {least.x, least.y, most.x - least.x, most.y - least.y};
    host->screen.add(renderer, draw);
}

void add_vertices(SDL_Renderer* renderer, SDL_Texture* texture, const SDL_Vertex* vertices, int count,
                  const int* indices, int index_count) {
    constexpr int stride = sizeof(SDL_Vertex);
    if (vertices != nullptr)
        add_geometry(renderer, texture, &vertices->position.x, stride, &vertices->color, stride,
                     &vertices->tex_coord.x, stride, count, indices, index_count, sizeof *indices);
}

void set_target(SDL_Renderer* renderer, SDL_Texture* texture) {
    int access = SDL_TEXTUREACCESS_TARGET;
    if (texture != nullptr) SDL_QueryTexture(texture, nullptr, &access, nullptr, nullptr);
    if (access != SDL_TEXTUREACCESS_TARGET) return; // SDL refuses it.
    host->screen.renderers[renderer].target = texture;
    host->screen.add(renderer, textured(Call::target, texture));
}

void add_setting(SDL_Renderer* renderer, Call call, Area<float> area) {
    host->screen.add(renderer, {.call = call, .dst = area});
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists
#define RENDERER_HOOK(name, parameters, arguments, note, is_needed)                                          \
    int name(SDL_Renderer* r UNPACK parameters) {                                                            \
        GAMEPLAY_HOOK(name, r UNPACK arguments);                                                             \
        if (!host->screen.renderers.contains(r)) return name(r UNPACK arguments);                            \
        note;                                                                                                \
        return is_needed ? name(r UNPACK arguments) : 0;                                                     \
    }
#define DRAW_HOOK(name, parameters, arguments, note)                                                         \
    RENDERER_HOOK(name, parameters, arguments, note, host->screen.rasterises())
#define SETTING_HOOK(name, parameters, arguments, note) RENDERER_HOOK(name, parameters, arguments, note, true)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
DRAW_HOOK(SDL_RenderClear, (), (), add_plain(r, Call::clear, {}))
DRAW_HOOK(SDL_RenderDrawPoint, (, int x, int y), (, x, y), add_plain(r, Call::point, {real(x), real(y), 1, 1}))
DRAW_HOOK(SDL_RenderDrawPointF, (, float x, float y), (, x, y), add_plain(r, Call::point, {x, y, 1, 1}))
DRAW_HOOK(SDL_RenderDrawPoints, (, const SDL_Point* all, int n), (, all, n), add_points(r, all, n))
DRAW_HOOK(SDL_RenderDrawPointsF, (, const SDL_FPoint* all, int n), (, all, n), add_points(r, all, n))
DRAW_HOOK(SDL_RenderDrawLine, (, int x, int y, int u, int v), (, x, y, u, v), add_line(r, x, y, u, v))
DRAW_HOOK(SDL_RenderDrawLineF, (, float x, float y, float u, float v), (, x, y, u, v), add_line(r, x, y, u, v))
DRAW_HOOK(SDL_RenderDrawLines, (, const SDL_Point* all, int n), (, all, n), add_lines(r, all, n))
DRAW_HOOK(SDL_RenderDrawLinesF, (, const SDL_FPoint* all, int n), (, all, n), add_lines(r, all, n))
DRAW_HOOK(SDL_RenderDrawRect, (, const SDL_Rect* rect), (, rect), add_rect(r, Call::outline, rect))
DRAW_HOOK(SDL_RenderDrawRectF, (, const SDL_FRect* rect), (, rect), add_rect(r, Call::outline, rect))
DRAW_HOOK(SDL_RenderDrawRects, (, const SDL_Rect* all, int n), (, all, n), add_rects(r, Call::outline, all, n))
DRAW_HOOK(SDL_RenderDrawRectsF, (, const SDL_FRect* all, int n), (, all, n), add_rects(r, Call::outline, all, n))
DRAW_HOOK(SDL_RenderFillRect, (, const SDL_Rect* rect), (, rect), add_rect(r, Call::fill, rect))
DRAW_HOOK(SDL_RenderFillRectF, (, const SDL_FRect* rect), (, rect), add_rect(r, Call::fill, rect))
DRAW_HOOK(SDL_RenderFillRects, (, const SDL_Rect* all, int n), (, all, n), add_rects(r, Call::fill, all, n))
DRAW_HOOK(SDL_RenderFillRectsF, (, const SDL_FRect* all, int n), (, all, n), add_rects(r, Call::fill, all, n))

DRAW_HOOK(SDL_RenderCopy, (, SDL_Texture* t, const SDL_Rect* src, const SDL_Rect* dst), (, t, src, dst),
          add_copy(r, t, src, dst))
DRAW_HOOK(SDL_RenderCopyF, (, SDL_Texture* t, const SDL_Rect* src, const SDL_FRect* dst), (, t, src, dst),
          add_copy(r, t, src, dst))
DRAW_HOOK(SDL_RenderCopyEx,
          (, SDL_Texture* t, const SDL_Rect* src, const SDL_Rect* dst, double angle, const SDL_Point* pivot,
           SDL_RendererFlip flip),
          (, t, src, dst, angle, pivot, flip), add_copy(r, t, src, dst, angle, pivot, flip))
DRAW_HOOK(SDL_RenderCopyExF,
          (, SDL_Texture* t, const SDL_Rect* src, const SDL_FRect* dst, double angle, const SDL_FPoint* pivot,
           SDL_RendererFlip flip),
          (, t, src, dst, angle, pivot, flip), add_copy(r, t, src, dst, angle, pivot, flip))
DRAW_HOOK(SDL_RenderGeometry, (, SDL_Texture* t, const SDL_Vertex* all, int n, const int* order, int m),
          (, t, all, n, order, m), add_vertices(r, t, all, n, order, m))
DRAW_HOOK(SDL_RenderGeometryRaw,
          (, SDL_Texture* t, const float* xy, int xy_step, const SDL_Color* c, int c_step, const float* uv,
           int uv_step, int n, const void* order, int m, int size),
          (, t, xy, xy_step, c, c_step, uv, uv_step, n, order, m, size),
          add_geometry(r, t, xy, xy_step, c, c_step, uv, uv_step, n, order, m, size))

SETTING_HOOK(SDL_SetRenderTarget, (, SDL_Texture* t), (, t), set_target(r, t))
SETTING_HOOK(SDL_RenderSetViewport, (, const SDL_Rect* rect), (, rect), add_setting(r, Call::viewport, area_of(rect)))
SETTING_HOOK(SDL_RenderSetClipRect, (, const SDL_Rect* rect), (, rect), add_setting(r, Call::clip, area_of(rect)))
SETTING_HOOK(SDL_RenderSetScale, (, float x, float y), (, x, y), add_setting(r, Call::scale, {0, 0, x, y}))
SETTING_HOOK(SDL_RenderSetLogicalSize, (, int w, int h), (, w, h),
             add_setting(r, Call::logical_size, {0, 0, real(w), real(h)}))
// clang-format on

} // extern "C"
