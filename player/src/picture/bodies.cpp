#include "picture/bodies.hpp"
#include <limits>

namespace tickreel::view {

Area bounds(const Scene::Shape& shape) {
    if (shape.form == Form::circle) return Area::round(shape.at, Point{shape.extent.x, shape.extent.x} * 2);
    return Area::between(shape.at, shape.form == Form::contact ? Point(shape.at) : shape.at + shape.extent);
}

const Scene::Shape* shape_of(const Scene& scene, Id id) {
    const Scene::Shape* first = nullptr;
    for (const Scene::Layer& layer : scene.layers()) {
        for (const Scene::Shape& shape : layer.shapes) {
            if (shape.id != id || id == Scene::no_entity) continue;
            if (is_body(shape)) return &shape;
            if (first == nullptr) first = &shape;
        }
    }
    return first;
}

std::optional<Area> declared_stage(const Scene& scene) {
    const Point corner = scene.stage_corner(), size = scene.stage_size();
    return size.x > 0 && size.y > 0 ? std::optional(Area{corner, corner + size}) : std::nullopt;
}

std::optional<Area> stage_of(const Scene& scene) {
    if (const std::optional<Area> stage = declared_stage(scene)) return stage;
    std::optional<Area> all;
    const auto add = [&](const Area& area) { all = all.value_or(area).with(area); };
    for (const Scene::Layer& layer : scene.layers()) {
        for (const Scene::Shape& shape : layer.shapes) add(bounds(shape));
        for (const Scene::Label& label : layer.labels) add({label.at, label.at});
        for (const Scene::Image& image : layer.images) add(Area::between(image.at, image.at + image.size));
    }
    return all;
}

Area frame_round(std::span<const Area> areas, const Area& stage) {
    const auto size_of = [](const Area& area) { return area.size().length(); };
    // Of a long wall, all that matters is the part near the small thing that met it.
    const Area smallest = std::ranges::min(areas, {}, size_of), near = smallest.grown(size_of(smallest));
    Area subject = smallest;
    for (const Area& area : areas) subject = subject.with({area.nearest(near.min), area.nearest(near.max)});

    const float size = size_of(subject), usual = size_of(stage) / 16;
    const Area framed = subject.grown(size > 0 ? std::clamp(usual, size / 2, 8 * size) : usual);
    const bool too_wide = framed.size().x > stage.size().x || framed.size().y > stage.size().y;
    return too_wide ? stage.with(subject.grown(usual / 2)) : framed;
}

float gap_between(const Scene::Shape& a, const Scene::Shape& b) {
    // Each is a box with rounded corners: a circle is all corner, and a box has none.
    const auto radius = [](const Scene::Shape& s) {
        return s.form == Form::circle ? std::abs(s.extent.x) : 0;
    };
    const float radii = radius(a) + radius(b);
    const Point apart = bounds(a).centre() - bounds(b).centre();
    const Point cores = (bounds(a).size() + bounds(b).size()) * 0.5F - Point{radii, radii};
    const Point outside = Point{std::abs(apart.x), std::abs(apart.y)} - cores;
    return most(outside, {}).length() + std::min(std::max(outside.x, outside.y), 0.0F) - radii;
}

Id entity_at(const Scene& scene, const LayerNames& hidden, Point point, float reach) {
    const Scene::Shape probe{.at = point, .extent = {reach, reach}};
    Id found = Scene::no_entity;
    float smallest = std::numeric_limits<float>::infinity();
    for (const Scene::Layer& layer : scene.layers()) {
        if (hidden.contains(layer.name)) continue;
        for (const Scene::Shape& shape : layer.shapes) {
            const float size = bounds(shape).size().length();
            if (shape.id == Scene::no_entity || !is_body(shape) || size > smallest) continue;
            if (gap_between(shape, probe) > 0) continue;
            found = shape.id;
            smallest = size;
        }
    }
    return found;
}

} // namespace tickreel::view
