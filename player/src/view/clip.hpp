#pragma once

#include "view/review.hpp"
#include "view/transport.hpp"

namespace tickreel::view {

/// The part of a review that goes into a picture or a page.
struct Clip {
    TickRange ticks;
    TickNumber focus = 0; ///< The tick that matters most.
    Area framed;
    Point size{960, 540};
    Id selected = Scene::no_entity;
    LayerNames hidden;

    [[nodiscard]] Camera camera() const { return {framed, size}; }
    [[nodiscard]] Sight sight(const Review& review) const;
};

/// That many seconds on each side of the review's tick, close up on the selected entity or else the culprits.
Clip clip_round(const Review& review, int seconds, Id selected = Scene::no_entity);

} // namespace tickreel::view
