#include "support.hpp"

#include <support/catch.hpp>

using namespace tickreel;

namespace {

bool share_a_point(const Box& a, const Box& b) {
    return std::max(a.min.x, b.min.x) <= std::min(a.max.x, b.max.x) &&
           std::max(a.min.y, b.min.y) <= std::min(a.max.y, b.max.y);
}

std::vector<BodyPair> brute_force_pairs(const std::vector<Body>& bodies, TypeMask one, TypeMask other) {
    const auto fits = [&](BodyId a, BodyId b) {
        return (bodies[a].type & one) != 0 && (bodies[b].type & other) != 0;
    };
    std::vector<BodyPair> pairs;
    for (BodyId a = 0; a < bodies.size(); ++a)
        for (BodyId b = a + 1; b < bodies.size(); ++b)
            if (share_a_point(bodies[a].bounds, bodies[b].bounds) && (fits(a, b) || fits(b, a)))
                pairs.push_back({a, b});
    return pairs;
}

std::vector<BodyId> brute_force_query(const std::vector<Body>& bodies, const Box& area, TypeMask types) {
    std::vector<BodyId> found;
    for (BodyId id = 0; id < bodies.size(); ++id)
        if (share_a_point(bodies[id].bounds, area) && (bodies[id].type & types) != 0) found.push_back(id);
    return found;
}

/// Whole coordinates make many boxes tangent, or flush with a cell. A few are points, long walls or far out.
Box any_box(Rng& rng) {
    if (rng.chance(1, 30)) {
        const Vec2 a = any_vec2(rng), b = any_vec2(rng);
        return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
    }
    const auto side = [&] { return rng.between(0, rng.chance(1, 8) ? 200 : 8); };
    const Vec2 corner{rng.between(-150, 150), rng.between(-150, 150)};
    return {corner, corner + Vec2{side(), side()}};
}

std::vector<Body> any_bodies(Rng& rng, std::uint32_t count) {
    std::vector<Body> bodies(count);
    for (Body& body : bodies) body = {any_box(rng), rng.below(8)};
    return bodies;
}

template <BroadPhase Index> Index index_for(const Box& stage) {
    if constexpr (std::is_same_v<Index, SpatialHash>)
        return {};
    else
        return Index(stage);
}

} // namespace

TEST_CASE("Tangent circles touch without overlapping, at every scale") {
    Rng rng(1);
    for (int trial = 0; trial < 5000; ++trial) {
        // A 3-4-5 triangle gives the exact distance without a root.
        const std::int64_t unit = 1 + (rng.below(800'000'000) >> rng.below(30));
        const std::int64_t half = 5 * unit / 2;
        const Circle a{{Fixed::from_raw(-unit), Fixed::from_raw(2 * unit)}, Fixed::from_raw(half)};
        Circle b{{Fixed::from_raw(2 * unit), Fixed::from_raw(-2 * unit)}, Fixed::from_raw(5 * unit - half)};
        CAPTURE(unit);
        REQUIRE((touches(a, b) && !overlaps(a, b) && contact(a, b).value().depth == 0));
        b.radius += Fixed::epsilon();
        REQUIRE((touches(a, b) && overlaps(a, b) && contact(a, b).value().depth == Fixed::epsilon()));
        b.radius -= 2 * Fixed::epsilon();
        REQUIRE((!touches(a, b) && !overlaps(a, b) && !contact(a, b)));
    }
}

#ifdef __SIZEOF_INT128__
TEST_CASE("Circle tests agree with 128-bit arithmetic") {
    __extension__ using Exact = __int128;
    Rng rng(2);
    for (int trial = 0; trial < 20'000; ++trial) {
        const Circle a{any_vec2(rng), abs(any_fixed(rng))}, b{any_vec2(rng), abs(any_fixed(rng))};
        const Exact dx = Exact{a.centre.x.raw()} - b.centre.x.raw(),
                    dy = Exact{a.centre.y.raw()} - b.centre.y.raw();
        const Exact reach = Exact{a.radius.raw()} + b.radius.raw();
        const Exact slack = reach * reach - dx * dx - dy * dy;
        const auto found = contact(a, b);
        CAPTURE(a.centre, a.radius, b.centre, b.radius);
        REQUIRE((touches(a, b) == (slack >= 0) && found.has_value() == (slack >= 0)));
        REQUIRE((overlaps(a, b) == (slack > 0) && (found && found->depth > 0) == (slack > 0)));
    }
}
#endif

TEST_CASE("A contact lies in the middle of the overlap") {
    const Contact side_by_side = contact({{0, 0}, 5}, {{0, 6}, 3}).value();
    CHECK(side_by_side.point == Vec2{0, 4});
    CHECK(side_by_side.normal == Vec2{0, 1});
    CHECK(side_by_side.depth == 2);
    CHECK(contact({{0, 0}, 50}, {{-6, 0}, 3}).value().point == Vec2{-6, 0});
    CHECK(contact({{7, 7}, 0}, {{7, 7}, 0}).value().normal == Vec2{1, 0});
}

TEST_CASE("A circle is blocked from entering an overlap, never from leaving one") {
    const Circle obstacle{{0, 0}, 10};
    CHECK(blocks(obstacle, {{16, 0}, 5}, {14, 0}));
    CHECK_FALSE(blocks(obstacle, {{16, 0}, 5}, {15, 0}));
    CHECK(blocks(obstacle, {{8, 0}, 5}, {7, 0}));
    CHECK_FALSE(blocks(obstacle, {{8, 0}, 5}, {9, 0}));
    CHECK_FALSE(blocks(obstacle, {{0, 0}, 5}, {0, -1}));
}

TEST_CASE("A box includes its edges") {
    constexpr Box box{{0, 0}, {10, 20}};
    STATIC_REQUIRE(contains(box, bounds({{5, 5}, 5})));
    STATIC_REQUIRE_FALSE(contains(box, box.grown(Fixed::epsilon())));
    STATIC_REQUIRE(nearest_point(box, {-3, 25}) == Vec2{0, 20});
}

TEMPLATE_TEST_CASE("A broad phase finds what brute force finds, in id order", "", Grid, SpatialHash,
                   Quadtree) {
    const Box stage = GENERATE(Box{{-128, -128}, {128, 128}}, Box{{0, 0}, {1000, 3}}, Box{},
                               Box{{Fixed::lowest(), Fixed::lowest()}, {Fixed::highest(), Fixed::highest()}});
    Rng rng(3);
    auto index = index_for<TestType>(stage);
    CHECK((index.pairs().empty() && index.query(stage).empty()));
    for (const std::uint32_t count : {300, 0, 1, 2, 1500, 17, 60, 600}) {
        const std::vector<Body> bodies = any_bodies(rng, count);
        index.rebuild(bodies);
        CAPTURE(stage.max, count);
        REQUIRE(std::ranges::equal(index.pairs(), brute_force_pairs(bodies, any_type, any_type)));
        for (const auto& [one, other] : {std::pair{1U, 1U}, {1U, 2U}, {6U, 3U}, {0U, 7U}})
            REQUIRE(std::ranges::equal(index.pairs(one, other), brute_force_pairs(bodies, one, other)));
        for (int trial = 0; trial < 100; ++trial) {
            const Box area = any_box(rng);
            const TypeMask types = rng.below(8);
            REQUIRE(std::ranges::equal(index.query(area, types), brute_force_query(bodies, area, types)));
        }
    }
}

TEMPLATE_TEST_CASE("A loaded broad phase answers as the saved one did", "", Grid, SpatialHash, Quadtree) {
    Rng rng(4);
    const std::vector<Body> bodies = any_bodies(rng, 200);
    auto index = index_for<TestType>({{-100, -100}, {100, 100}});
    index.rebuild(bodies);
    TestType loaded = saved_and_loaded(index);
    CHECK(std::ranges::equal(loaded.bodies(), bodies));
    CHECK(std::ranges::equal(loaded.pairs(), index.pairs()));
}

TEST_CASE("A quadtree follows bodies that come, move and go") {
    Rng rng(5);
    std::vector<Body> bodies = any_bodies(rng, 100);
    Quadtree tree({{-128, -128}, {128, 128}});
    tree.rebuild(bodies);
    bodies.resize(300, {.type = 0});
    for (int round = 0; round < 100; ++round) {
        for (int change = 0; change < 40; ++change) {
            const BodyId id = rng.below(300);
            const Vec2 nudge{rng.between(-3, 3), rng.between(-3, 3)};
            Body& body = bodies[id];
            body = rng.chance(1, 2) ? Body{Collider(body.bounds).moved(nudge).core, body.type}
                                    : Body{any_box(rng), round % 40 < 20 ? rng.below(8) : 0};
            tree.update(id, body);
        }
        const Box area = any_box(rng);
        REQUIRE(std::ranges::equal(tree.pairs(), brute_force_pairs(bodies, any_type, any_type)));
        REQUIRE(std::ranges::equal(tree.query(area, 3), brute_force_query(bodies, area, 3)));
    }
    CHECK(tree.leaves().size() > 4);
    for (BodyId id = 0; id < bodies.size(); ++id) tree.update(id, {.type = 0});
    CHECK(tree.leaves().size() == 1);
}
