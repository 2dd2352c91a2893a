#pragma once

#include "window/gui.hpp"

namespace tickreel::view {

/// Pixels of 0xRRGGBBAA, row by row.
struct Bitmap {
    int width = 0, height = 0;
    std::vector<Colour> pixels;
};

/// A `Gui` that draws into memory, and so needs no display.
class Offscreen {
public:
    /// The bitmap has `scale` pixels to a unit of `size`.
    explicit Offscreen(Point size, float scale = 1);

    [[nodiscard]] Gui& gui() { return gui_; }
    /// What has been drawn since the last call.
    Bitmap take();

private:
    Owned<SDL_Surface> surface_;
    Owned<SDL_Renderer> renderer_;
    Gui gui_;
};

std::string png_of(const Bitmap& bitmap);

} // namespace tickreel::view
