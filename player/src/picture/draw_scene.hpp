#pragma once

#include "picture/bodies.hpp"
#include "picture/figure.hpp"
#include <map>

namespace tickreel::view {

/// The first body of each entity on one tick, in the order of their ids.
using Footprints = std::vector<Scene::Shape>;

/// A scene, and all that may be drawn with it.
struct Sight {
    const Scene& scene;
    const Scene* ghost = nullptr;                   ///< The expected run's.
    const Scene::Image* picture = nullptr;          ///< The game's own.
    const std::deque<Footprints>* trails = nullptr; ///< Of the last few ticks, ending with this one.

    std::vector<Id> culprits; ///< They stand out, and all else steps back.
    std::set<Id> differing;
    Id selected = Scene::no_entity;
    std::map<Id, std::string> names; ///< Of those to tag.
    LayerNames hidden;
};

/// The layers that the drawing adds to the game's.
inline constexpr std::string_view picture_layer = "game picture", trail_layer = "trails",
                                  ghost_layer = "ghost", label_layer = "labels";

/// Those over the picture, from the bottom up.
std::vector<std::string_view> layer_names(const Sight& sight);

Footprints footprints_of(const Scene& scene);
const Scene::Shape* footprint_of(const Footprints& footprints, Id id);

/// The figures refer to the scene's layers by name, so it must outlive them.
Drawing draw_scene(const Sight& sight, const Camera& camera);

} // namespace tickreel::view
