#pragma once

#include "picture/geometry.hpp"

namespace tickreel::view {

struct Stroke {
    Colour ink = 0, fill = 0;
    float width = 1;
    bool dashed = false;
};

/// One thing to paint, in the viewport's pixels. A window, a PNG and a page all paint the same figures.
struct Figure {
    enum class Form : std::uint8_t { circle, box, line, text, image };

    Form form = Form::line;
    Point a; ///< The centre of a circle or a text; a corner, or an end.
    Point b; ///< A circle's radius; the other corner or end.
    Stroke stroke;
    std::string_view layer;

    std::string text;
    std::uint32_t columns = 0;
    std::vector<Colour> pixels;
};

using Drawing = std::vector<Figure>;

/// The height of a text figure, and the room that its plate adds on each side.
inline constexpr float text_height = 14;
inline constexpr Point text_padding{5, 2};

} // namespace tickreel::view
