#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/collide/broad_phase.hpp>
#include <vector>

namespace tickreel {

/// A broad phase for a stage on which most bodies stay put: load them once, and `update` those that move.
/// A body is kept in every leaf that it covers.
class Quadtree {
public:
    Quadtree() : Quadtree(Box{}) {}
    /// Bodies outside `stage` are still found, only more slowly.
    explicit Quadtree(const Box& stage) : stage_(stage) { rebuild({}); }

    void rebuild(std::span<const Body> bodies);
    /// Adds, moves or (with a type of 0) removes one body. An id past the end lengthens the list.
    void update(BodyId id, const Body& body);

    /// Every touching pair that has a body of each set of types. Valid until the next call of `pairs`.
    std::span<const BodyPair> pairs(TypeMask one = any_type, TypeMask other = any_type);

    /// The bodies of those types that touch `area`. Valid until the next call of `query`.
    std::span<const BodyId> query(const Box& area, TypeMask types = any_type);

    [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }
    /// For drawing. Unlike the answers above they depend on the order of past updates, so keep them out of a
    /// game's rules.
    [[nodiscard]] std::vector<Box> leaves() const;

    template <class Ar> void save(Ar& ar) const {
        ar(cereal::make_nvp("stage", stage_), cereal::make_nvp("bodies", bodies_));
    }
    template <class Ar> void load(Ar& ar) {
        std::vector<Body> all;
        ar(cereal::make_nvp("stage", stage_), cereal::make_nvp("bodies", all));
        rebuild(all);
    }

private:
    using NodeId = std::uint32_t;

    struct Node {
        Box region; ///< No two leaves share a point, and those at the stage's edge reach to the end of the
                    ///< range.
        Vec2 centre;
        int depth = 0;
        NodeId children = 0; ///< The first of four, or 0 in a leaf.
        std::vector<BodyId> bodies;
    };

    [[nodiscard]] Box on_stage(const Box& region) const;
    [[nodiscard]] Node make_node(const Box& region, int depth) const;
    void refile(NodeId node, BodyId id, const Body& before, const Body& after);
    void split_if_crowded(NodeId node);
    void merge_if_sparse(NodeId node);
    template <class Visit> void visit_leaves(NodeId node, const Box& area, Visit& visit) const;

    Box stage_;
    std::vector<Body> bodies_;
    std::vector<Node> nodes_;  ///< The root first.
    std::vector<NodeId> free_; ///< Each is the first of four unused nodes.

    std::vector<std::uint32_t> keys_;
    std::vector<BodyPair> pairs_, spare_pairs_;
    std::vector<BodyId> found_;
};

static_assert(BroadPhase<Quadtree>);

} // namespace tickreel
