#include "collide/sorting.hpp"
#include "pair_finders.hpp"
#include <chipmunk/chipmunk.h>

namespace bench {
namespace {

struct Shape {
    tickreel::Box box;
    tickreel::Vec2 velocity;
    tickreel::BodyId id = 0;
};

cpBB bounds_of(void* shape) {
    const auto [min, max] = static_cast<const Shape*>(shape)->box;
    return cpBBNew(min.x.raw(), min.y.raw(), max.x.raw(), max.y.raw());
}

/// Its pairs are put in order by our own sort.
class Chipmunk {
public:
    Chipmunk(const Swarm& swarm, cpSpatialIndex* index) : index_(index, cpSpatialIndexFree) {
        for (tickreel::BodyId id = 0; id < swarm.bodies.size(); ++id)
            shapes_.push_back({swarm.bodies[id].bounds, swarm.velocities[id], id});
        for (Shape& shape : shapes_) cpSpatialIndexInsert(index, &shape, shape.id);
    }

    Pairs operator()(Bodies bodies) {
        for (Shape& shape : shapes_) {
            const tickreel::Box& box = bodies[shape.id].bounds;
            shape = {box, box.min - shape.box.min, shape.id};
        }
        pairs_.clear();
        cpSpatialIndexReindexQuery(index_.get(), keep_if_touching, &pairs_);
        return tickreel::sort_pairs(pairs_, bodies.size(), spare_, keys_);
    }

private:
    using PairList = std::vector<tickreel::BodyPair>;

    static cpCollisionID keep_if_touching(void* one, void* other, cpCollisionID collision, void* pairs) {
        const Shape &a = *static_cast<Shape*>(one), &b = *static_cast<Shape*>(other);
        if (touches(a.box, b.box)) static_cast<PairList*>(pairs)->push_back({a.id, b.id});
        return collision;
    }

    std::vector<Shape> shapes_;
    std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)> index_;
    PairList pairs_, spare_;
    std::vector<std::uint32_t> keys_;
};

} // namespace

// The cell size, the table size and the foresight are the fastest tried.

PairFinder chipmunk_hash(const Swarm& swarm) {
    double widths = 0;
    for (const tickreel::Body& body : swarm.bodies) widths += body.bounds.size().x.raw();
    const auto count = static_cast<int>(swarm.bodies.size());
    return share<Chipmunk>(swarm, cpSpaceHashNew(3 * widths / count, count, bounds_of, nullptr));
}

PairFinder chipmunk_tree(const Swarm& swarm) {
    cpSpatialIndex* tree = cpBBTreeNew(bounds_of, nullptr);
    // The tree stretches a box by a tenth of this.
    cpBBTreeSetVelocityFunc(tree, [](void* shape) {
        const tickreel::Vec2 velocity = static_cast<const Shape*>(shape)->velocity;
        return cpvmult(cpv(velocity.x.raw(), velocity.y.raw()), 80);
    });
    return share<Chipmunk>(swarm, tree);
}

PairFinder chipmunk_sweep(const Swarm& swarm) {
    return share<Chipmunk>(swarm, cpSweep1DNew(bounds_of, nullptr));
}

} // namespace bench
