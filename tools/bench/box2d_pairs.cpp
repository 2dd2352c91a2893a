#include "pair_finders.hpp"
#include <box2d/b2_broad_phase.h>

namespace bench {
namespace {

using tickreel::BodyId;
using tickreel::BodyPair;

/// As Box2D's world does, it keeps each pair until their fattened boxes part. They are kept in id order.
class Box2dTree {
public:
    explicit Box2dTree(const Swarm& swarm) : last_(swarm.bodies), proxies_(last_.size()) {
        for (std::size_t id = 0; id < last_.size(); ++id)
            proxies_[id] = tree_.CreateProxy(metres(last_[id].bounds), &proxies_[id]);
    }

    Pairs operator()(Bodies bodies) {
        for (std::size_t id = 0; id < bodies.size(); ++id) {
            const tickreel::Box& box = bodies[id].bounds;
            tree_.MoveProxy(proxies_[id], metres(box), foresight * metres(box.min - last_[id].bounds.min));
            last_[id] = bodies[id];
        }
        fresh_.clear();
        tree_.UpdatePairs(this);
        std::ranges::sort(fresh_);
        fresh_.erase(std::unique(fresh_.begin(), fresh_.end()), fresh_.end());
        merged_.clear();
        std::ranges::set_union(near_, fresh_, std::back_inserter(merged_));

        near_.clear();
        touching_.clear();
        for (const BodyPair pair : merged_) {
            if (touches(bodies[pair.first].bounds, bodies[pair.second].bounds))
                touching_.push_back(pair);
            else if (!tree_.TestOverlap(proxies_[pair.first], proxies_[pair.second]))
                continue;
            near_.push_back(pair);
        }
        return touching_;
    }

    void AddPair(void* a, void* b) { // NOLINT(readability-identifier-naming): Box2D calls it.
        fresh_.push_back({std::min(id_of(a), id_of(b)), std::max(id_of(a), id_of(b))});
    }

private:
    // These set how much a box is fattened, all round and along its motion. They are the fastest tried.
    static constexpr float pixels_a_metre = 64, foresight = 3;

    static b2Vec2 metres(tickreel::Vec2 v) {
        return {v.x.to_float() / pixels_a_metre, v.y.to_float() / pixels_a_metre};
    }
    static b2AABB metres(const tickreel::Box& box) { return {metres(box.min), metres(box.max)}; }
    BodyId id_of(void* proxy) const {
        return static_cast<BodyId>(static_cast<int*>(proxy) - proxies_.data());
    }

    b2BroadPhase tree_;
    std::vector<tickreel::Body> last_;
    std::vector<int> proxies_;
    std::vector<BodyPair> near_, fresh_, merged_, touching_;
};

} // namespace

PairFinder box2d_tree(const Swarm& swarm) { return share<Box2dTree>(swarm); }

} // namespace bench
