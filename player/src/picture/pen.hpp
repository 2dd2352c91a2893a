#pragma once

#include "picture/figure.hpp"

namespace tickreel::view {

/// Turns things in the world into figures. It leaves out what is off the screen and cuts what is partly on
/// it, so that no painter meets a number that it cannot handle.
class Pen {
public:
    Pen(const Camera& camera, Drawing& drawing) : camera_(camera), drawing_(drawing) {}

    void shape(const Scene::Shape& shape, const Stroke& stroke);
    void image(const Scene::Image& image, float opacity);
    void box(const Area& area, const Stroke& stroke);
    void line(Point from, Point to, const Stroke& stroke);
    /// The radius is in pixels.
    void dot(Point centre, float radius, const Stroke& stroke);
    /// Marks the corners of the area, a little way outside it.
    void brackets(const Area& area, const Stroke& stroke);
    /// Writes on a point, or beside an area, wherever there is room. With none, it writes nothing.
    void text(const Area& about, std::string_view text, Colour colour);
    /// No later text will cover the area.
    void keep_clear(const Area& area);
    /// Gives the text that has been written so far, which belongs on top of all else.
    void finish();

    std::string_view layer;

private:
    void screen_line(Point from, Point to, const Stroke& stroke);
    void screen_arrow(Point from, Point to, const Stroke& stroke);
    [[nodiscard]] Area on_screen(const Area& area) const {
        return {camera_.to_screen(area.min), camera_.to_screen(area.max)};
    }
    [[nodiscard]] Area margin() const { return camera_.screen().grown(8); }

    const Camera& camera_;
    Drawing& drawing_;
    Drawing texts_;
    std::vector<Area> taken_;
};

} // namespace tickreel::view
