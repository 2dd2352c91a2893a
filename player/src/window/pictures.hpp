#pragma once

#include "view/graphics.hpp"

namespace tickreel::view {

/// A game's own picture of the review's tick, placed in its scene. Empty if there is none yet.
std::optional<Scene::Image> load_picture(const GamePictures& pictures, const Review& review);

std::string export_png(Review& review, const Clip& clip, const GameAtHand* game);
std::string export_gif(Review& review, const Clip& clip, const GameAtHand* game);

} // namespace tickreel::view
