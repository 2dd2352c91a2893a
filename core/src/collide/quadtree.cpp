#include "sorting.hpp"
#include <tickreel/collide/quadtree.hpp>
#include <utility>

namespace tickreel {
namespace {

constexpr int split_above = 12;
/// Well short of that, so that one body going to and fro does not split and merge a leaf on every tick.
constexpr std::size_t merge_up_to = 8;
constexpr int deepest = 10;
constexpr Box everywhere{{Fixed::lowest(), Fixed::lowest()}, {Fixed::highest(), Fixed::highest()}};

bool lies_in(const Body& body, const Box& region) { return body.type != 0 && touches(body.bounds, region); }

/// Two boxes can meet in many leaves. The one that has the least corner of their overlap reports them.
bool meet_in(const Box& region, const Box& a, const Box& b) {
    return touches(a, b) && std::max(a.min.x, b.min.x) >= region.min.x &&
           std::max(a.min.y, b.min.y) >= region.min.y;
}

} // namespace

Box Quadtree::on_stage(const Box& region) const {
    return {nearest_point(stage_, region.min), nearest_point(stage_, region.max)};
}

Quadtree::Node Quadtree::make_node(const Box& region, int depth) const {
    const Box seen = on_stage(region);
    return {.region = region, .centre = lerp(seen.min, seen.max, Fixed::ratio(1, 2)), .depth = depth};
}

void Quadtree::rebuild(std::span<const Body> bodies) {
    bodies_ = std::vector(bodies.begin(), bodies.end());
    free_.clear();
    nodes_.assign(1, make_node(everywhere, 0));
    for (BodyId id = 0; id < bodies_.size(); ++id)
        if (bodies_[id].type != 0) nodes_[0].bodies.push_back(id);
    split_if_crowded(0);
}

void Quadtree::update(BodyId id, const Body& body) {
    const Body after = body; // It may be one of `bodies_`.
    if (id >= bodies_.size()) bodies_.resize(std::size_t{id} + 1, {.type = 0});
    const Body before = std::exchange(bodies_[id], after);
    if (before != after) refile(0, id, before, after);
}

void Quadtree::refile(NodeId node, BodyId id, const Body& before, const Body& after) {
    const bool was_here = lies_in(before, nodes_[node].region), is_here = lies_in(after, nodes_[node].region);
    if (!was_here && !is_here) return;
    if (const NodeId first = nodes_[node].children; first != 0) {
        for (NodeId child = first; child < first + 4; ++child) refile(child, id, before, after);
        if (was_here) merge_if_sparse(node);
    } else if (!is_here) {
        std::erase(nodes_[node].bodies, id);
    } else if (!was_here) {
        nodes_[node].bodies.push_back(id);
        split_if_crowded(node);
    }
}

void Quadtree::split_if_crowded(NodeId node) {
    const auto [min, max] = nodes_[node].region;
    const Vec2 centre = nodes_[node].centre;
    const int depth = nodes_[node].depth;
    // A body on the centre would be in all four children, so splitting does nothing for it.
    const auto off_centre = [&](BodyId id) { return !touches(bodies_[id].bounds, {centre, centre}); };
    if (depth == deepest || centre.x == max.x || centre.y == max.y ||
        std::ranges::count_if(nodes_[node].bodies, off_centre) <= split_above)
        return;

    if (free_.empty()) {
        free_.push_back(static_cast<NodeId>(nodes_.size()));
        nodes_.resize(nodes_.size() + 4);
    }
    NodeId child = nodes_[node].children = free_.back();
    free_.pop_back();

    const std::vector<BodyId> ids = std::exchange(nodes_[node].bodies, {});
    const Vec2 past = centre + Vec2{Fixed::epsilon(), Fixed::epsilon()};
    for (const Box& region : {Box{min, centre}, Box{{past.x, min.y}, {max.x, centre.y}},
                              Box{{min.x, past.y}, {centre.x, max.y}}, Box{past, max}}) {
        nodes_[child] = make_node(region, depth + 1);
        for (const BodyId id : ids)
            if (lies_in(bodies_[id], region)) nodes_[child].bodies.push_back(id);
        split_if_crowded(child++);
    }
}

void Quadtree::merge_if_sparse(NodeId node) {
    const std::span children(&nodes_[nodes_[node].children], 4);
    std::size_t count = 0;
    for (const Node& child : children) {
        count += child.bodies.size();
        if (child.children != 0 || count > merge_up_to) return;
    }
    std::vector<BodyId>& ids = nodes_[node].bodies;
    for (Node& child : children)
        for (const BodyId id : std::exchange(child.bodies, {}))
            if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
    free_.push_back(std::exchange(nodes_[node].children, 0));
}

template <class Visit> void Quadtree::visit_leaves(NodeId node, const Box& area, Visit& visit) const {
    const NodeId first = nodes_[node].children;
    if (first == 0) return visit(nodes_[node]);
    for (NodeId child = first; child < first + 4; ++child)
        if (touches(nodes_[child].region, area)) visit_leaves(child, area, visit);
}

std::span<const BodyPair> Quadtree::pairs(TypeMask one, TypeMask other) {
    pairs_.clear();
    // Only leaves have bodies.
    for (const Node& leaf : nodes_) {
        for (const BodyId a : leaf.bodies) {
            const Body body = bodies_[a];
            if ((body.type & one) == 0) continue;
            for (const BodyId b : leaf.bodies) {
                const Body& near = bodies_[b];
                if ((near.type & other) == 0 || !meet_in(leaf.region, body.bounds, near.bounds)) continue;
                const bool found_both_ways = (near.type & one) != 0 && (body.type & other) != 0;
                if (a < b || !found_both_ways) pairs_.push_back({a, b});
            }
        }
    }
    return sort_pairs(pairs_, bodies_.size(), spare_pairs_, keys_);
}

std::span<const BodyId> Quadtree::query(const Box& area, TypeMask types) {
    found_.clear();
    const auto collect = [&](const Node& leaf) {
        for (const BodyId id : leaf.bodies)
            if ((bodies_[id].type & types) != 0 && meet_in(leaf.region, area, bodies_[id].bounds))
                found_.push_back(id);
    };
    visit_leaves(0, area, collect);
    std::ranges::sort(found_);
    return found_;
}

std::vector<Box> Quadtree::leaves() const {
    std::vector<Box> boxes;
    const auto collect = [&](const Node& leaf) { boxes.push_back(on_stage(leaf.region)); };
    visit_leaves(0, everywhere, collect);
    return boxes;
}

} // namespace tickreel
