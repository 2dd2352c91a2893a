#include "view/clip.hpp"

namespace tickreel::view {

Sight Clip::sight(const Review& review) const {
    Sight sight = review.sight(selected);
    sight.hidden = hidden;
    return sight;
}

Clip clip_round(const Review& review, int seconds, Id selected) {
    const TickNumber reach = TickNumber{seconds} * review.overview().header.tick_rate, tick = review.tick();
    return {
        .ticks = {std::max<TickNumber>(tick - reach, 0), std::min(tick + reach, review.overview().last_tick)},
        .focus = tick,
        .framed = review.close_up(selected != Scene::no_entity ? std::vector{selected} : review.culprits()),
        .selected = selected};
}

} // namespace tickreel::view
