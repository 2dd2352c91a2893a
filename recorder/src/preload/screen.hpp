#pragma once

#include "sdl/picture.hpp"
#include "session/recording.hpp"
#include <unordered_map>

namespace tickreel::preload {

template <class T> struct Area {
    T x{}, y{}, w{}, h{};
    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(x), CEREAL_NVP(y), CEREAL_NVP(w), CEREAL_NVP(h));
    }
};

/// One call that draws, or that changes where the next ones do. An area of zeros is the whole.
struct Draw {
    /// Reels store the numbers.
    enum class Call : std::uint8_t {
        clear,
        copy,
        fill,
        outline,
        line,
        point,
        geometry,
        surface,
        target,
        viewport,
        clip,
        scale,
        logical_size
    };

    Call call = Call::clear;
    std::uint8_t flip = 0;
    std::uint32_t colour = 0, blend = 0;
    std::uint64_t content = 0; ///< A hash of the pixels drawn.
    Area<std::int32_t> src;
    Area<float> dst;
    float angle = 0, pivot_x = 0, pivot_y = 0;

    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(call), CEREAL_NVP(flip), CEREAL_NVP(colour), CEREAL_NVP(blend), CEREAL_NVP(content),
           CEREAL_NVP(src), CEREAL_NVP(dst), CEREAL_NVP(angle), CEREAL_NVP(pivot_x), CEREAL_NVP(pivot_y));
    }
};

/// The draw calls of each frame, which are an unmodified game's state.
class Screen {
public:
    struct Renderer {
        SDL_Window* window = nullptr;
        Uint32 flags = 0;
        SDL_Texture* target = nullptr; ///< SDL would name a texture of its own, on some drivers.
    };

    Screen(Recording& recording, TickNumber last_pixel_read)
        : recording_(recording), last_pixel_read_(last_pixel_read) {}

    /// False if the real calls can be skipped.
    [[nodiscard]] bool rasterises();

    /// `renderer` is null for the window's surface. A call on a target also changes the target's content.
    void add(SDL_Renderer* renderer, const Draw& draw);
    void present(SDL_Window* window, SDL_Point window_size);
    /// Gives the tick the frame that is on show.
    void observe();

    /// Those that draw in windows. One that draws on a surface is as any other way to fill that in.
    std::map<SDL_Renderer*, Renderer> renderers;
    /// A hash of each texture's pixels, or of the calls that drew them.
    std::unordered_map<SDL_Texture*, std::uint64_t> contents;

private:
    void fill_scene(Scene& scene) const;

    Recording& recording_;
    TickNumber last_pixel_read_;
    std::optional<bool>
        always_rasterises_; ///< Settled at the first drawing, when the game's plug-ins are loaded.
    std::vector<Draw> drawing_, shown_;
    std::int64_t frames_ = 0;
    SDL_Point stage_{};
    Picture picture_;
};

std::uint64_t hash_numbers(std::initializer_list<std::uint64_t> numbers);
/// Without the padding between rows.
std::uint64_t hash_pixels(const void* pixels, int pitch, SDL_Point size, Uint32 format);
std::uint64_t hash_surface(SDL_Surface* surface);

} // namespace tickreel::preload
