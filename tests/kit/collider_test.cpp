#include "support.hpp"

#include <support/catch.hpp>
#include <tickreel/error.hpp>

using namespace tickreel;

namespace {

/// On a coarse lattice most cases are tangent, flush or of no size. The unit takes them to every scale.
struct Coarse {
    Rng& rng;
    std::int64_t unit = 1 + (rng.below(50'000'000) >> rng.below(28));

    Fixed number(int least, int most) { return Fixed::from_raw(unit * rng.between(least, most)); }
    Vec2 vector(int reach) { return {number(-reach, reach), number(-reach, reach)}; }
    Collider shape() {
        const Vec2 at = vector(6);
        if (rng.chance(1, 2)) return Circle{at, number(0, 5)};
        return Box{at, at + Vec2{number(0, 5), number(0, 5)}};
    }
};

Collider any_shape(Rng& rng) {
    const Vec2 a = any_vec2(rng), b = any_vec2(rng);
    if (rng.chance(1, 2)) return Circle{a, abs(b.x)};
    return Box{{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

TileMap any_map(Rng& rng) {
    TileMap map({{-40, -30}, 10, 12, 9});
    for (int tile = 0; tile < 14; ++tile) map.set({rng.between(-1, 12), rng.between(-1, 9)}, 1);
    return map;
}

std::vector<Collider> solid_tiles(const TileMap& map) {
    std::vector<Collider> tiles;
    for (int y = 0; y < 9; ++y)
        for (int x = 0; x < 12; ++x)
            if (map.at({x, y}) != 0)
                tiles.emplace_back(Box{{10 * x - 40, 10 * y - 30}, {10 * x - 30, 10 * y - 20}});
    return tiles;
}

} // namespace

#ifdef __SIZEOF_INT128__
namespace {

// The oracle shares no method with the kit. It separates by axes, and measures from points to segments.

__extension__ using Exact = __int128;
__extension__ using Square = unsigned __int128;

struct Point {
    Exact x, y;
    Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    [[nodiscard]] Exact dot(Point other) const { return x * other.x + y * other.y; }
    [[nodiscard]] Exact cross(Point other) const { return x * other.y - y * other.x; }
};

Point exact(Vec2 v) { return {v.x.raw(), v.y.raw()}; }

std::array<Point, 4> corners(const Box& box) {
    return {exact(box.min), exact({box.max.x, box.min.y}), exact(box.max), exact({box.min.x, box.max.y})};
}

template <class T> int sign_of_difference(T a, T b) { return int{a > b} - int{a < b}; }

/// 1 if `point` is nearer than `reach` to the segment from the origin to `end`, 0 if just so far, else -1.
int nearness(Point point, Point end, Exact reach) {
    if (point.dot(end) <= 0) return sign_of_difference(reach * reach, point.dot(point));
    if (point.dot(end) >= end.dot(end)) return nearness(point - end, {}, reach);
    const auto area = static_cast<Square>(std::max(point.cross(end), -point.cross(end)));
    return sign_of_difference(static_cast<Square>(reach * reach) * static_cast<Square>(end.dot(end)),
                              area * area);
}

/// 1 if the shapes overlap at some time during the motion, 0 if they only touch, else -1.
int oracle(const Collider& a, Vec2 motion, const Collider& b) {
    const Point way = exact(motion);
    int cores = 1;
    for (const Point axis : {Point{1, 0}, Point{0, 1}, Point{-way.y, way.x}}) {
        if (axis.dot(axis) == 0) continue;
        Exact least = Exact{1} << 100, most = -least;
        for (const Point p : corners(a.core))
            for (const Point q : corners(b.core))
                for (const Point moved : {p, p + way}) {
                    least = std::min(least, axis.dot(q - moved));
                    most = std::max(most, axis.dot(q - moved));
                }
        cores = std::min({cores, sign_of_difference<Exact>(0, least), sign_of_difference<Exact>(most, 0)});
    }
    const Exact reach = Exact{a.radius.raw()} + b.radius.raw();
    // Two flat cores cross without depth.
    const auto flat = [&](auto axis) {
        return a.core.min.*axis == a.core.max.*axis && b.core.min.*axis == b.core.max.*axis;
    };
    if (reach == 0) return flat(&Vec2::x) || flat(&Vec2::y) ? std::min(cores, 0) : cores;
    if (cores >= 0) return 1;

    int best = -1;
    const auto mine = corners(a.core), theirs = corners(b.core);
    for (std::size_t i = 0; i < 4; ++i) {
        for (std::size_t j = 0; j < 4; ++j) {
            best = std::max(best, nearness(theirs[j] - mine[i], way, reach));
            for (const Point moved : {Point{}, way})
                best = std::max(
                    {best, nearness(mine[i] + moved - theirs[j], theirs[(j + 1) % 4] - theirs[j], reach),
                     nearness(theirs[j] - moved - mine[i], mine[(i + 1) % 4] - mine[i], reach)});
        }
    }
    return best;
}

Collider grown(Collider shape, std::int64_t steps) {
    shape.radius += Fixed::from_raw(steps);
    return shape;
}

bool agrees_with_oracle(const Collider& a, Vec2 motion, const Collider& b) {
    const int at_rest = oracle(a, {}, b), moving = oracle(a, motion, b);
    const auto found = contact(a, b);
    const auto hit = sweep(a, motion, b);
    return touches(a, b) == (at_rest >= 0) && overlaps(a, b) == (at_rest > 0) &&
           found.has_value() == (at_rest >= 0) && (found && found->depth > 0) == (at_rest > 0) &&
           hit.has_value() == (moving >= 0) && (at_rest > 0 || (hit && hit->blocks) == (moving > 0));
}

} // namespace

TEST_CASE("Shapes and sweeps agree with the oracle when tangent, flush or of no size") {
    Rng rng(1);
    int grazes = 0;
    for (int trial = 0; trial < 40'000; ++trial) {
        Coarse coarse{rng};
        const Collider a = coarse.shape(), b = coarse.shape();
        const Vec2 motion = coarse.vector(12);
        CAPTURE(trial);
        REQUIRE(agrees_with_oracle(a, motion, b));
        grazes += int{oracle(a, motion, b) == 0};
    }
    CHECK(grazes > 1000);
}

TEST_CASE("Shapes and sweeps agree with the oracle over the whole range") {
    Rng rng(2);
    for (int trial = 0; trial < 40'000; ++trial) {
        const Collider a = any_shape(rng), b = any_shape(rng);
        CAPTURE(trial);
        REQUIRE(agrees_with_oracle(a, any_vec2(rng), b));
    }
}

TEST_CASE("A sweep stops on its way, at the first touch and short of overlap") {
    Rng rng(3);
    for (int trial = 0; trial < 40'000; ++trial) {
        Coarse coarse{rng};
        const Collider a = coarse.shape(), b = coarse.shape();
        const Vec2 motion = coarse.vector(12);
        const auto hit = sweep(a, motion, b);
        if (!hit || touches(a, b)) continue;
        CAPTURE(trial);
        const Collider there = a.moved(hit->travel);
        REQUIRE(nearness(exact(hit->travel), exact(motion), 2) > 0);
        REQUIRE((oracle(there, {}, b) <= 0 && oracle(grown(there, 3), {}, b) > 0));
        // Had it gone through, the way here would lead deep into the obstacle.
        if (b.radius > Fixed::from_raw(2)) REQUIRE(oracle(a, hit->travel, grown(b, -2)) < 0);
        const Collider point = Circle{hit->point, Fixed::from_raw(5 + b.radius.raw() / 2000)};
        REQUIRE((oracle(point, {}, there) > 0 && oracle(point, {}, b) > 0));
    }
}

TEST_CASE("A contact gives the shortest way apart, and a point in both shapes") {
    Rng rng(4);
    for (int trial = 0; trial < 10'000; ++trial) {
        Coarse coarse{rng, 4096};
        const Collider a = coarse.shape(), b = coarse.shape();
        const auto found = contact(a, b);
        if (!found) continue;
        CAPTURE(trial);
        const Fixed slack = Fixed::ratio(1, 100);
        REQUIRE(oracle(a, {}, b.moved(found->normal * (found->depth + slack))) < 0);
        if (found->depth > slack)
            REQUIRE(oracle(a, {}, b.moved(direction(rng.angle()) * (found->depth - slack))) > 0);
        const Collider point = Circle{found->point, slack};
        REQUIRE((oracle(point, {}, a) > 0 && oracle(point, {}, b) > 0));
    }
}
#endif

TEST_CASE("The fastest ray finds the thinnest wall") {
    const Hit hit = raycast({-200'000, 0}, {500'000, 50}, Box{{7, -100}, {7, 100}}).value();
    CHECK(hit.travel.x == 200'007);
    CHECK(hit.point == Vec2{7, hit.travel.y});
    CHECK(hit.normal == Vec2{1, 0});
    CHECK(raycast({0, 3}, {50, 0}, Circle{{14, 0}, 5}).value().point.x.round() == 10);
}

TEST_CASE("A body in an overlap is blocked from going deeper, never from leaving") {
    const Box wall{{0, 0}, {100, 100}};
    for (const Collider mover :
         {Collider(Circle{{-2, 50}, 5}), Collider(Circle{{3, 50}, 5}), Collider(Box{{-5, 40}, {5, 50}})}) {
        CHECK(sweep(mover, {1, 0}, wall).value().blocks);
        CHECK_FALSE(sweep(mover, {-1, 9}, wall).value().blocks);
        CHECK(slide(mover, {4, 3}, std::array{Collider(wall)}).travel == Vec2{0, 3});
    }
}

TEST_CASE("A slide never makes an overlap, or leaves its bounds") {
    Rng rng(5);
    int slides = 0;
    for (int trial = 0; trial < 400; ++trial) {
        Coarse coarse{rng, 1 + rng.below(100'000)};
        Collider mover = coarse.shape();
        std::vector<Collider> obstacles;
        while (obstacles.size() < 12)
            if (const Collider next = coarse.shape().moved(coarse.vector(12)); !overlaps(mover, next))
                obstacles.push_back(next);
        for (int step = 0; step < 30; ++step) {
            const Vec2 motion = coarse.vector(8);
            const Slide slid = slide(mover, motion, obstacles);
            CAPTURE(trial, step);
            REQUIRE(contains(slide_bounds(mover, motion), bounds(mover.moved(slid.travel))));
            mover = mover.moved(slid.travel);
            REQUIRE(std::ranges::none_of(obstacles,
                                         [&](const Collider& other) { return overlaps(mover, other); }));
            REQUIRE((slid.hit || slid.travel == motion));
            slides += int{slid.hit && slid.travel != slid.hit->travel};
        }
    }
    CHECK(slides > 1000);
}

TEST_CASE("A circle slides round a pillar") {
    Collider mover = Circle{{-40, 1}, 7};
    for (int step = 0; step < 80; ++step)
        mover = mover.moved(slide(mover, {2, 0}, std::array{Collider(Circle{{0, 0}, 20})}).travel);
    CHECK(mover.core.min.x > 20 + 7);
}

TEST_CASE("Bodies of any size slide along tiles without snagging on a seam") {
    const bool upright = GENERATE(false, true);
    const auto turned = [&](Fixed along, Fixed across) {
        return upright ? Vec2{across, along} : Vec2{along, across};
    };
    TileMap map({{}, 10, 100, 100});
    map.fill({{0, 0}, upright ? Cell{0, 99} : Cell{99, 0}}, 1);
    std::vector<Collider> loose_tiles;
    for (int at = 0; at < 1000; at += 10) loose_tiles.emplace_back(Box{turned(at, 0), turned(at + 10, 10)});

    for (const int size : {0, 1, 10, 30, 95}) {
        for (const int speed : {-10, -3, 0, 1, 5, 10}) {
            for (Collider mover : {Collider(Box{turned(400, 10), turned(400 + size, 10 + size)}),
                                   Collider(Circle{turned(400, 10 + size), size})}) {
                for (int step = 0; step < 20; ++step) {
                    CAPTURE(size, speed, step);
                    REQUIRE(map.slide(mover, turned(speed, -4)).travel == turned(speed, 0));
                    if (size > 0)
                        REQUIRE(slide(mover, turned(speed, -4), loose_tiles).travel == turned(speed, 0));
                    mover = mover.moved(turned(speed, 0));
                }
            }
        }
    }
}

TEST_CASE("A wall of tiles is one wall to a ray along a seam, and to a body that is sunk in it") {
    const bool upright = GENERATE(false, true);
    const auto turned = [&](Fixed along, Fixed across) {
        return upright ? Vec2{across, along} : Vec2{along, across};
    };
    TileMap map({{}, 10, 40, 40});
    map.fill(upright ? CellRange{{10, 0}, {12, 39}} : CellRange{{0, 10}, {39, 12}}, 1);
    const Hit hit = map.raycast(turned(20, 50), turned(0, 100)).value();
    CHECK(hit.blocks);
    CHECK(hit.travel == turned(0, 50));
    CHECK_FALSE(map.raycast(turned(-5, 100), turned(100, 0)).value().blocks);

    const Box sunk{turned(21, 92), turned(29, 101)};
    for (const int speed : {2, 35}) CHECK(map.slide(sunk, turned(speed, 0)).travel == turned(speed, 0));
}

TEST_CASE("A tall body meets a tile between its head, middle and feet") {
    TileMap map({{}, 10, 10, 10});
    map.set({5, 1}, 1);
    CHECK(map.slide(Box{{0, 5}, {20, 35}}, {1000, 0}).travel == Vec2{30, 0});
    CHECK(map.slide(Box{{0, 20}, {20, 50}}, {1000, 0}).travel == Vec2{1000, 0});
    CHECK_THROWS_AS(TileMap({{}, 0, 1, 1}), Error);
    CHECK_THROWS_AS(TileMap({{}, 1000, 1000, 1}), Error);
}

TEST_CASE("A tile map answers as all of its tiles would") {
    Rng rng(6);
    for (int trial = 0; trial < 4000; ++trial) {
        const TileMap map = saved_and_loaded(any_map(rng));
        const std::vector<Collider> tiles = solid_tiles(map);
        Coarse coarse{rng, trial % 2 == 0 ? 5 * 4096 : 7919};
        const Collider mover = coarse.shape().moved(coarse.vector(10));
        const Vec2 motion = coarse.vector(trial % 3 == 0 ? 4000 : 30);
        const auto overlaps_a_tile = [&](const Collider& shape) {
            return std::ranges::any_of(tiles, [&](const Collider& tile) { return overlaps(shape, tile); });
        };

        std::optional<Hit> first;
        for (const Collider& tile : tiles)
            if (const auto hit = sweep(mover, motion, tile); hit && (!first || sooner(*hit, *first)))
                first = hit;
        const auto hit = map.sweep(mover, motion);
        CAPTURE(trial);
        REQUIRE(hit.has_value() == first.has_value());
        if (hit) REQUIRE((!sooner(*first, *hit) && !sooner(*hit, *first)));
        REQUIRE(map.touches(mover) ==
                std::ranges::any_of(tiles, [&](const Collider& tile) { return touches(mover, tile); }));
        REQUIRE(map.overlaps(mover) == overlaps_a_tile(mover));
        if (!map.overlaps(mover))
            REQUIRE_FALSE(overlaps_a_tile(mover.moved(map.slide(mover, motion).travel)));
    }
}
