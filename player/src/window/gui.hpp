#pragma once

#include "picture/figure.hpp"
#include "window/sdl.hpp"
#include <functional>
#include <imgui.h>

namespace tickreel::view {

inline ImVec2 im(Point point) { return {point.x, point.y}; }
inline Point point_of(ImVec2 vector) { return {vector.x, vector.y}; }
inline ImU32 im_colour(Colour colour) { return SDL_Swap32(colour); }

/// Dear ImGui on an SDL renderer. There can be one at a time.
class Gui {
public:
    /// `density` is how many pixels the renderer gives a unit of the layout.
    Gui(SDL_Renderer* renderer, float density);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    void lay_out(Point size, const std::function<void()>& content);
    /// Draws what was last laid out.
    void render() const;
    /// For `content` to call.
    void paint(const Drawing& drawing, ImDrawList& list, Point origin);
    /// Lays out and draws a frame that has nothing but the drawing.
    void show(const Drawing& drawing, Point size);

    void set_density(float density);
    [[nodiscard]] ImFont* small_font() const { return small_font_; }
    [[nodiscard]] ImFont* large_font() const { return large_font_; }

private:
    void paint_image(const Figure& image, ImDrawList& list, Point origin);

    SDL_Renderer* renderer_;
    float density_ = 0;
    ImFont *small_font_ = nullptr, *large_font_ = nullptr;
    Owned<SDL_Texture> glyphs_;
    std::vector<Owned<SDL_Texture>> images_; ///< Of this frame.
};

} // namespace tickreel::view
