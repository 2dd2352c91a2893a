#pragma once

// Where things are in a scene.

#include "picture/geometry.hpp"
#include <optional>
#include <set>

namespace tickreel::view {

using Form = Scene::Shape::Form;
using LayerNames = std::set<std::string, std::less<>>;

/// A circle or a box, rather than a note about one.
inline bool is_body(const Scene::Shape& shape) {
    return shape.form == Form::circle || shape.form == Form::box;
}

Area bounds(const Scene::Shape& shape);

/// The entity's first body, or else its first shape, or else null.
const Scene::Shape* shape_of(const Scene& scene, Id id);

std::optional<Area> declared_stage(const Scene& scene);
/// That, or else the bounds of all that it has. Empty if it has nothing.
std::optional<Area> stage_of(const Scene& scene);

/// What to show so that the areas can be seen with their surroundings. There must be at least one.
Area frame_round(std::span<const Area> areas, const Area& stage);

/// The distance between two bodies, which is negative by as much as they overlap.
float gap_between(const Scene::Shape& a, const Scene::Shape& b);

/// The entity with the smallest body that lies within `reach` of the point.
Id entity_at(const Scene& scene, const LayerNames& hidden, Point point, float reach);

} // namespace tickreel::view
