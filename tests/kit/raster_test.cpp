// The parts of the kit that work in cells, pixels and frames.

#include "support.hpp"

#include <set>
#include <support/catch.hpp>
#include <tickreel/sim/flipbook.hpp>

using namespace tickreel;

namespace {

using Pixels = std::set<std::pair<int, int>>;

/// The slow reference: every body has its own picture, and a mover looks at all but its own.
struct Sprite {
    Pixels picture;
    Mask mask;
    Vec2 pos;

    [[nodiscard]] bool covers(int x, int y) const {
        return picture.contains({x - pos.x.floor(), y - pos.y.floor()});
    }
};

Sprite any_sprite(Rng& rng) {
    const int width = rng.between(1, rng.chance(1, 3) ? 14 : 3), height = rng.between(1, 9);
    const Cell registration{rng.between(-3, 12), rng.between(-3, 12)};
    std::vector<std::uint8_t> image;
    Pixels picture;
    for (int at = 0; at < width * height; ++at) {
        image.push_back(rng.chance(3, 4) ? 0xFF : 0);
        if (image.back() != 0) picture.emplace(at % width - registration.x, at / width - registration.y);
    }
    return {picture,
            saved_and_loaded(Mask(image, width, registration)),
            {rng.between(Fixed(0), Fixed(60)), rng.between(Fixed(0), Fixed(60))}};
}

bool covered(const std::vector<Sprite>& sprites, const Sprite* except, int x, int y) {
    return std::ranges::any_of(sprites,
                               [&](const Sprite& other) { return &other != except && other.covers(x, y); });
}

/// Walks the line by sorting the times at which it crosses into a new column or row.
Cell reference_move(const std::vector<Sprite>& sprites, const Sprite& mover, Cell end) {
    Cell at = CollisionBuffer::pixel_at(mover.pos);
    const int dx = end.x - at.x, dy = end.y - at.y;
    std::set<std::pair<int, bool>> crossings;
    for (int i = 0; i < std::abs(dx); ++i) crossings.emplace((2 * i + 1) * std::max(std::abs(dy), 1), false);
    for (int i = 0; i < std::abs(dy); ++i) crossings.emplace((2 * i + 1) * std::max(std::abs(dx), 1), true);
    for (const auto& [time, vertical] : crossings) {
        const Cell by = vertical ? Cell{0, dy > 0 ? 1 : -1} : Cell{dx > 0 ? 1 : -1, 0};
        for (const auto& [x, y] : mover.picture)
            if (!mover.picture.contains({x + by.x, y + by.y}) &&
                covered(sprites, &mover, at.x + by.x + x, at.y + by.y + y))
                return at;
        at = {at.x + by.x, at.y + by.y};
    }
    return at;
}

} // namespace

TEST_CASE("One stamp does not stop a mover, and two do") {
    const Mask mask(Circle{{}, 5});
    CollisionBuffer buffer({{0, 0}, {200, 50}});
    buffer.stamp(mask, {20, 20});
    CHECK((buffer.alpha({10, 20}) == 0x88 && buffer.alpha({9, 20}) == 0 && buffer.alpha({10, 10}) == 0));
    CHECK(buffer.move(mask, {20, 20}, {23, 20}).reached == Vec2{23, 20});

    buffer.stamp(mask, {100, 20});
    CHECK(buffer.move(mask, {23, 20}, {190, 20}).reached == Vec2{80, 20});
    CHECK(buffer.move(mask, {80, 20}, {95, 20}, 0xC8).reached == Vec2{95, 20});
    CHECK(saved_and_loaded(buffer).alpha({97, 20}) == 0xC7);
    CHECK(buffer.move(mask, {95, 20}, {96, 20}).stopped_by.has_value());
    CHECK(buffer.move(mask, {100, 20}, {300, 20}, 0xC8).reached == Vec2{300, 20});
    CHECK(buffer.move(mask, {95, 20}, {90, 20}, 0x88).reached == Vec2{95, 20});

    buffer.erase(mask, {95, 20});
    CHECK(buffer.alpha({97, 20}) == 0);
    CHECK_THROWS_AS(Mask(Circle{{}, 5000}), Error);
    CHECK_THROWS_AS(CollisionBuffer({{}, {100'000, 100'000}}), Error);
}

TEST_CASE("The collision buffer agrees with a mask for each body") {
    Rng rng(1);
    int stops = 0, arrivals = 0;
    for (int trial = 0; trial < 30; ++trial) {
        CollisionBuffer buffer({{-20, -20}, {90, 90}});
        std::vector<Sprite> sprites;
        while (sprites.size() < 14) {
            const Sprite next = any_sprite(rng);
            const bool room = std::ranges::none_of(next.picture, [&](auto pixel) {
                return covered(sprites, nullptr, next.pos.x.floor() + pixel.first,
                               next.pos.y.floor() + pixel.second);
            });
            REQUIRE(buffer.has_room(next.mask, next.pos) == room);
            buffer.stamp(next.mask, next.pos);
            sprites.push_back(next);
        }
        for (int turn = 0; turn < 140; ++turn) {
            Sprite& mover = sprites[turn % sprites.size()];
            const Vec2 to = lerp(mover.pos, any_sprite(rng).pos, rng.chance(1, 2) ? 1 : Fixed::ratio(1, 10));
            const Cell expected = reference_move(sprites, mover, CollisionBuffer::pixel_at(to));
            const auto [reached, stopped_by] = buffer.move(mover.mask, mover.pos, to);
            CAPTURE(trial, turn);
            REQUIRE(CollisionBuffer::pixel_at(reached) == expected);
            REQUIRE((stopped_by ? covered(sprites, &mover, stopped_by->x, stopped_by->y) : reached == to));
            ++(stopped_by ? stops : arrivals);
            mover.pos = reached;
        }
        for (const Sprite& sprite : sprites) buffer.erase(sprite.mask, sprite.pos);
        int left_over = 0;
        CellRange{{-20, -20}, {90, 90}}.for_each([&](Cell pixel) { left_over += buffer.alpha(pixel); });
        REQUIRE(left_over == 0);
    }
    CHECK(std::min(stops, arrivals) > 500);
}

TEST_CASE("A cell has one holder, and a long move cannot jump it") {
    Occupancy cells({{}, 10, 20, 20});
    const auto point = [](int x, int y) { return Circle{{x, y}, 0}; };
    CHECK(cells.claim(1, point(50, 10)));
    CHECK(cells.claim(2, point(90, 10)));
    CHECK_FALSE(cells.claim(3, point(59, 19)));
    CHECK(cells.claim(3, point(190, 10)));
    CHECK(cells.move(3, point(190, 10), {-180, 0}) == 2U);
    CHECK(cells.move(3, point(190, 10), {-91, 0}) == 2U);
    CHECK_FALSE(cells.move(3, point(190, 10), {-90, 0}));
    CHECK(cells.move(1, point(50, 10), {40, 0}) == 2U);
    CHECK(
        (saved_and_loaded(cells).holder({10, 1}) == 3U && !cells.holder({19, 1}) && !cells.holder({-1, 1})));
}

TEST_CASE("Bodies hold just the cells that they overlap, however they move") {
    Rng rng(2);
    const Lattice lattice{{-50, -50}, 10, 10, 10};
    Occupancy cells(lattice);
    std::vector<Collider> bodies;
    while (bodies.size() < 10) {
        const Vec2 at{rng.between(-50, 50), rng.between(-50, 50)};
        const Collider body = bodies.size() % 2 == 0 ? Collider(Circle{at, rng.between(1, 10)})
                                                     : Box{at, at + Vec2{rng.between(1, 20), 10}};
        if (cells.claim(static_cast<BodyId>(bodies.size()), body)) bodies.push_back(body);
    }
    int stops = 0;
    for (BodyId turn = 0; turn < 2000; ++turn) {
        Collider& body = bodies[turn % 10];
        const Vec2 motion = Vec2{rng.between(-60, 60), rng.between(-60, 60)} - body.core.min;
        if (cells.move(turn % 10, body, motion))
            ++stops;
        else
            body = body.moved(motion);

        int wrong = 0;
        CellRange{{0, 0}, {9, 9}}.for_each([&](Cell cell) {
            for (BodyId id = 0; id < bodies.size(); ++id)
                wrong += int{overlaps(bodies[id], lattice.box(cell)) != (cells.holder(cell) == id)};
        });
        REQUIRE(wrong == 0);
    }
    CHECK((stops > 200 && stops < 1900));
}

TEST_CASE("A flipbook renders each frame once, and plays it back by tick") {
    const auto played = [](Repeat repeat, int frames) {
        char next = 'a';
        const Flipbook<char> book({frames, 2, repeat}, [&](int) { return next++; });
        std::string seen;
        for (int age = -1; age < 11; ++age) seen += book.finished(age) ? '.' : book.at(age);
        return seen + book.at(INT64_MAX);
    };
    CHECK(played(Repeat::once, 3) == "aaabbcc.....c");
    CHECK(played(Repeat::loop, 3) == "aaabbccaabbca");
    CHECK(played(Repeat::ping_pong, 3) == "aaabbccbbaabb");
    CHECK(played(Repeat::ping_pong, 1) == "aaaaaaaaaaaaa");
    CHECK_THROWS_AS(played(Repeat::loop, 0), Error);
}
