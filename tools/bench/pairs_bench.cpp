// All touching pairs in id order, beside other libraries' indexes; and a quadtree that keeps its walls.

#include "bench.hpp"
#include "pair_finders.hpp"
#include <fmt/format.h>
#include <numeric>
#include <tickreel/collide.hpp>

namespace bench {
namespace {

using tickreel::Body;
using tickreel::BodyId;
using tickreel::BodyPair;
using Spread = Swarm::Spread;

/// The answer that every side must give, by a sweep down the stage that shares no code with any of them.
std::vector<BodyPair> swept_pairs(Bodies bodies, tickreel::TypeMask one) {
    std::vector<BodyId> order(bodies.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](BodyId id) { return bodies[id].bounds.min.y; });
    std::vector<BodyPair> pairs;
    for (auto a = order.begin(); a != order.end(); ++a) {
        const auto [box, type] = bodies[*a];
        for (auto b = a + 1; b != order.end() && bodies[*b].bounds.min.y <= box.max.y; ++b)
            if (touches(box, bodies[*b].bounds) && ((type | bodies[*b].type) & one) != 0)
                pairs.push_back({std::min(*a, *b), std::max(*a, *b)});
    }
    std::ranges::sort(pairs);
    return pairs;
}

void require_pairs(Pairs found, Bodies bodies, tickreel::TypeMask one = tickreel::any_type) {
    require(!found.empty() && std::ranges::equal(found, swept_pairs(bodies, one)), "the touching pairs");
}

template <class Index> PairFinder rebuilt(Index index) {
    return [index](Bodies bodies) mutable {
        index.rebuild(bodies);
        return index.pairs();
    };
}

void time_pairs(benchmark::State& run, Swarm& swarm, const PairFinder& find) {
    // A tree costs least just after it is built, when no body has yet left its fattened box.
    constexpr int warm_up = 20;
    for (int tick = 0; tick < warm_up; ++tick) find(swarm.step());

    // The bodies move off the clock. Stopping it costs too much to do for each tick of a small swarm.
    std::vector<std::vector<Body>> ticks(std::max<std::size_t>(4000 / swarm.bodies.size(), 1));
    Pairs found;
    while (run.KeepRunningBatch(std::ssize(ticks))) {
        run.PauseTiming();
        for (std::vector<Body>& bodies : ticks) {
            swarm.step();
            bodies = swarm.bodies;
        }
        run.ResumeTiming();
        for (const std::vector<Body>& bodies : ticks) found = find(bodies);
    }
    require_pairs(found, swarm.bodies);
    run.counters["pairs"] = static_cast<double>(found.size());
}

void add_pairs(const char* name, Spread spread, int count) {
    const auto add_side = [&](const char* side, PairFinder (*make)(const Swarm&)) {
        add(fmt::format("pairs/{}/{}/{}", name, count, side), [=](benchmark::State& run) {
            Swarm swarm(spread, count);
            time_pairs(run, swarm, make(swarm));
        })->Iterations(std::max(1'000'000 / count, 30));
    };
    add_side("box2d", box2d_tree);
    add_side("chipmunk_hash", chipmunk_hash);
    add_side("chipmunk_tree", chipmunk_tree);
    // These two fall further behind as a swarm grows, and would take most of the run.
    if (count <= 10'000) {
        add_side("chipmunk_sweep", chipmunk_sweep);
        add_side("boost", boost_rtree);
    }
    add_side("spatial_hash", [](const Swarm& /*swarm*/) { return rebuilt(tickreel::SpatialHash()); });
    add_side("tickreel", [](const Swarm& swarm) { return rebuilt(tickreel::Grid(swarm.stage)); });
}

/// One body moves for every ten walls, and each tick asks what the movers touch.
void time_walls(benchmark::State& run, int walls, bool loaded_once) {
    constexpr tickreel::TypeMask mover = 1, wall = 2;
    const int movers = walls / 10;
    Swarm swarm(Spread::uniform, movers + walls);
    std::vector<Body> bodies = swarm.bodies;
    for (int id = movers; id < movers + walls; ++id) {
        const tickreel::Vec2 corner = bodies[id].bounds.min;
        bodies[id] = {{corner, corner + (id % 2 == 0 ? tickreel::Vec2{64, 4} : tickreel::Vec2{4, 64})}, wall};
    }
    swarm.bodies.resize(movers);

    tickreel::Quadtree tree(swarm.stage);
    tree.rebuild(bodies);
    Pairs found;
    for ([[maybe_unused]] const auto _ : run) {
        std::ranges::copy(swarm.step(), bodies.begin());
        if (loaded_once)
            for (int id = 0; id < movers; ++id) tree.update(id, bodies[id]);
        else
            tree.rebuild(bodies);
        found = tree.pairs(mover, tickreel::any_type);
    }
    require_pairs(found, bodies, mover);
}

const bool registered = [] {
    for (const int count : {200, 10'000, 100'000}) {
        add_pairs("uniform", Spread::uniform, count);
        add_pairs("mixed", Spread::mixed, count);
    }
    add_pairs("corridor", Spread::corridor, 3000);
    add_pairs("huddle", Spread::huddle, 3000);

    for (const int walls : {200, 10'000})
        for (const bool once : {false, true})
            add(fmt::format("quadtree/walls/{}/{}", walls, once ? "tickreel" : "rebuilt"),
                [=](benchmark::State& run) { time_walls(run, walls, once); });
    return true;
}();

} // namespace
} // namespace bench
