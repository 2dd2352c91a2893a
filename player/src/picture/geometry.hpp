#pragma once

#include <algorithm>
#include <cmath>
#include <tickreel/scene.hpp>

namespace tickreel::view {

using Id = Scene::Id;
using Colour = Scene::Colour;

/// A scene's point, with arithmetic.
struct Point : Scene::Point {
    constexpr Point(float across = 0, float down = 0) : Scene::Point{across, down} {}
    constexpr Point(Scene::Point point) : Scene::Point(point) {}

    [[nodiscard]] float length() const { return std::hypot(x, y); }
    /// False for what no game means: not a number, or so large that sums of it overflow.
    [[nodiscard]] bool sane() const { return std::abs(x) < 1e12F && std::abs(y) < 1e12F; }
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(Point a, float factor) { return {a.x * factor, a.y * factor}; }
inline Point least(Point a, Point b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Point most(Point a, Point b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

struct Area {
    Point min, max;

    static Area between(Point a, Point b) { return {least(a, b), most(a, b)}; }
    static Area round(Point centre, Point size) {
        return between(centre - size * 0.5F, centre + size * 0.5F);
    }

    [[nodiscard]] Point centre() const { return (min + max) * 0.5F; }
    [[nodiscard]] Point size() const { return max - min; }
    [[nodiscard]] Area with(const Area& other) const { return {least(min, other.min), most(max, other.max)}; }
    [[nodiscard]] Area grown(float margin) const {
        return {min - Point{margin, margin}, max + Point{margin, margin}};
    }
    [[nodiscard]] Point nearest(Point point) const { return most(min, least(max, point)); }
    [[nodiscard]] bool touches(const Area& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
};

/// Fits an area of the world into a viewport, centred and in proportion.
class Camera {
public:
    Camera() = default;
    Camera(const Area& framed, Point viewport) : viewport_(viewport), centre_(framed.centre()) {
        const Point size = most(framed.size(), {1e-6F, 1e-6F});
        zoom_ = std::max(std::min(viewport.x / size.x, viewport.y / size.y), 1e-12F);
    }

    [[nodiscard]] Point to_screen(Point world) const { return (world - centre_) * zoom_ + viewport_ * 0.5F; }
    [[nodiscard]] Point to_world(Point screen) const {
        return (screen - viewport_ * 0.5F) * (1 / zoom_) + centre_;
    }
    /// Pixels to one of the world's units.
    [[nodiscard]] float zoom() const { return zoom_; }
    [[nodiscard]] Area screen() const { return {{}, viewport_}; }

private:
    Point viewport_, centre_;
    float zoom_ = 1;
};

} // namespace tickreel::view
