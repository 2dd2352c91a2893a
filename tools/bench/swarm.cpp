#include "swarm.hpp"
#include <cmath>

namespace bench {

using tickreel::Box;
using tickreel::Fixed;
using tickreel::Vec2;

Swarm::Swarm(Spread spread, int count) {
    constexpr int area_each = 1024, corridor_width = 200, cluster = 200, cluster_side = 226;
    tickreel::Rng rng(1);
    const auto somewhere = [&](const Box& box) {
        return Vec2{rng.between(box.min.x, box.max.x), rng.between(box.min.y, box.max.y)};
    };

    const Fixed side = Fixed::from_double(std::sqrt(count * area_each));
    Box pen{{}, {side, side}};
    if (spread == Spread::corridor) pen.max = {corridor_width, count * area_each / corridor_width};
    stage = {{}, pen.max * (spread == Spread::huddle ? 20 : 1)};

    for (int index = 0; index < count; ++index) {
        Fixed radius = 8;
        if (spread == Spread::mixed) {
            // One in four is over twice the least size, one in sixteen over four times, and so on.
            radius = Fixed::from_double(2 / std::sqrt(rng.between(1, 1600) / 1600.0));
            if (index < count / cluster) {
                const Vec2 centre = somewhere(stage.grown(-cluster_side / 2));
                pen = Box{centre, centre}.grown(cluster_side / 2);
            } else if (!pens_.empty()) {
                pen = pens_[rng.between(0, std::max(count / cluster, 1) - 1)];
            }
        }
        const Vec2 centre = somewhere(pen);
        bodies.push_back({Box{centre, centre}.grown(radius)});
        velocities.push_back(somewhere(Box{}.grown(2)));
        pens_.push_back(pen);
    }
}

Bodies Swarm::step() {
    for (std::size_t id = 0; id < bodies.size(); ++id) {
        Box& box = bodies[id].bounds;
        Vec2& velocity = velocities[id];
        const Box& pen = pens_[id];
        if (box.max.x < pen.min.x || box.min.x > pen.max.x) velocity.x = -velocity.x;
        if (box.max.y < pen.min.y || box.min.y > pen.max.y) velocity.y = -velocity.y;
        box = {box.min + velocity, box.max + velocity};
    }
    return bodies;
}

} // namespace bench
