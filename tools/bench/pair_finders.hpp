#pragma once

#include "swarm.hpp"
#include <functional>
#include <memory>

namespace bench {

/// Takes a swarm's bodies on each tick, and gives those that touch, in id order.
using PairFinder = std::function<Pairs(Bodies)>;

PairFinder box2d_tree(const Swarm& swarm);
PairFinder chipmunk_hash(const Swarm& swarm);
PairFinder chipmunk_tree(const Swarm& swarm);
PairFinder chipmunk_sweep(const Swarm& swarm);
PairFinder boost_rtree(const Swarm& swarm);

/// For a finder that cannot be copied.
template <class Finder, class... Arguments> PairFinder share(Arguments&&... arguments) {
    return [finder = std::make_shared<Finder>(std::forward<Arguments>(arguments)...)](Bodies bodies) {
        return (*finder)(bodies);
    };
}

} // namespace bench
