#include "support.hpp"

#include <map>
#include <set>
#include <support/catch.hpp>
#include <tickreel/state.hpp>

using namespace tickreel;

namespace {

struct Rock {
    PoolId id = 0;
    std::int32_t weight = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(id), CEREAL_NVP(weight)); }
};

std::map<PoolId, std::int32_t> weights(const Pool<Rock>& pool) {
    std::map<PoolId, std::int32_t> found;
    for (const Rock& rock : pool) found[rock.id] = rock.weight;
    return found;
}

constexpr std::array pools{SpawnPool{"bats", 1, 1, 2, 3}, SpawnPool{"gems", 2, 1, 1, 2}};

using Numbers = std::vector<std::array<Fixed, 5>>;

Numbers numbers(const std::string& text) {
    const Level level(text, "cave.txt", pools);
    Numbers rows;
    for (const Spawn& s : level.spawns()) rows.push_back({s.trigger, s.type, s.kind, s.pos.x, s.pos.y});
    return rows;
}

std::string refusal(const std::string& text) {
    try {
        numbers(text);
    } catch (const Error& error) {
        return error.what();
    }
    return "loaded";
}

std::vector<Fixed> played(Animated<Fixed> property) {
    std::vector<Fixed> values;
    while (property.running()) values.push_back(property.step());
    return values;
}

} // namespace

TEST_CASE("A pool agrees with a map, never repeats an id, and survives saving") {
    const std::uint32_t capacity = GENERATE(0U, 1U, 3U, 40U);
    Rng rng(capacity);
    Pool<Rock> pool(capacity, {.first = 11, .stride = 50});
    Pool<Rock> never_saved = pool;
    std::map<PoolId, std::int32_t> model;
    std::vector<PoolId> given{0, -1, 10, 60};
    for (std::int32_t turn = 0; turn < 2000; ++turn) {
        if (rng.chance(1, 3)) {
            const Rock* rock = pool.spawn({.weight = turn});
            never_saved.spawn({.weight = turn});
            REQUIRE((rock == nullptr) == (model.size() == capacity));
            if (rock == nullptr) continue;
            REQUIRE(std::ranges::count(given, rock->id) == 0);
            given.push_back(rock->id);
            model[rock->id] = turn;
        } else {
            const auto recent =
                static_cast<std::uint32_t>(std::min<std::size_t>(given.size(), 2 * capacity + 4));
            const PoolId id = given[given.size() - 1 - rng.below(recent)];
            REQUIRE((pool.find(id) != nullptr) == model.contains(id));
            REQUIRE(pool.despawn(id) == (model.erase(id) == 1));
            never_saved.despawn(id);
        }
        if (rng.chance(1, 20)) pool = saved_and_loaded(pool);
        if (rng.chance(1, 20)) {
            Capturer capture;
            Pool<Rock> restored;
            restore(capture(pool), restored);
            pool = restored;
        }
        REQUIRE(weights(pool) == model);
        REQUIRE(weights(never_saved) == model);
        REQUIRE(pool.room() == capacity - model.size());
    }
}

TEST_CASE("Pools with one stride share no id, and clearing makes old ids stale") {
    Pool<Rock> low(3, {1, 10}), high(3, {4, 10});
    std::set<PoolId> ids;
    for (int round = 0; round < 5; ++round) {
        for (Pool<Rock>* pool : {&low, &high}) {
            while (const Rock* rock = pool->spawn()) ids.insert(rock->id);
            pool->clear();
        }
    }
    CHECK(ids.size() == 30);
    low.spawn();
    CHECK(std::ranges::none_of(ids, [&](PoolId id) { return low.find(id) != nullptr; }));
    CHECK_THROWS_AS(Pool<Rock>(3, {1, 2}), Error);
}

TEST_CASE("A saved pool with two items in one slot is refused") {
    Pool<Rock> pool(2);
    pool.spawn();
    pool.spawn()->id = 3;
    CHECK_THROWS_AS(saved_and_loaded(pool), Error);
}

TEST_CASE("The search for a free place goes outward, and misses no gap as wide as its spacing allows") {
    Rng rng(7);
    for (int trial = 0; trial < 300; ++trial) {
        const Rings rings{{rng.between(-999, 999), rng.between(-999, 999)},
                          rng.between(0, 30),
                          120,
                          rng.between(4, 20),
                          rng.angle()};
        const Fixed away = rng.between(rings.nearest, rings.farthest - rings.spacing);
        const Vec2 gap = rings.centre + direction(rng.angle()) * away;
        Fixed reached = rings.nearest;
        bool outward = true;
        const auto place = find_free_place(rings, [&](Vec2 candidate) {
            const Fixed radius = distance(candidate, rings.centre);
            outward = outward && radius > std::exchange(reached, radius) - Fixed::ratio(1, 10);
            return distance(candidate, gap) <= rings.spacing;
        });
        REQUIRE(place);
        REQUIRE(distance(*place, gap) <= rings.spacing);
        REQUIRE(outward);
    }
    const auto taken = [](Vec2) { return false; };
    CHECK(!find_free_place({.farthest = Fixed::highest(), .spacing = 200'000}, taken));
    CHECK(find_free_place({.centre = {3, 4}}, [](Vec2) { return true; }) == Vec2{3, 4});
    CHECK_THROWS_AS(find_free_place({.spacing = 0}, taken), Error);
}

TEST_CASE("A level loads the same however it was typed or saved") {
    const std::string text = GENERATE(
        "100 1 2 960 -7.5\n1200 2 1 30 40", "1200 2 1 30 40\n100 1 2 960 -7.5\n",
        "  100\t\t1  2\t960 -7.5 \n\n\n1200\t2\t1\t30\t40\n", "100,1,2,960,-7.5\r1200, 2, 1, 30, 40\r",
        "100;1;2;960;-7,5\r\n1200;2;1;30;40\r\n", "100\t1\t2\t960\t-7,5\n1200\t2,0\t1\t+30\t40",
        "\xEF\xBB\xBF"
        "100,1,2,960,-7.5\r\n1200,2,1,30,40\r\n",
        "Level 1,,,,\n,,,,\ntrigger position,type,kind,x,y\n100,1,2,960,-7.5,,\n,,,,\n1200,2,1,30,40\n",
        "# 1 2 3 4 5\n100 1 2 960 -7.5 # a; b, c\n// more\n\"# a, b\",,,,\n1200 2 1 30 40//d",
        "sep=,\n\"100\",\"1\",\"2\",\"960\",\"-7,5\"\n\"\",\"\"\n,1200.00,2,1,30,40",
        "1.000E+02 1 2 96e1 -75e-1\n1.2E+03 2 1 30 40",
        "row,trigger position,type,kind,x,y,notes\n1,100,1,2,960,-7.5,\"a, \"\"b\"\"; c\"\n,1200,2,1,30,40",
        "X;Y;Position;Kind;Type\npx;px;px;-;-\n960;-7.5;100;2;1\n30;40;1200;1;2");
    CAPTURE(text);
    CHECK(numbers(text) == Numbers{{100, 1, 2, 960, Fixed::ratio(-15, 2)}, {1200, 2, 1, 30, 40}});
}

TEST_CASE("A bad level is refused by file, line and cause") {
    const auto [text, start] = GENERATE(table<std::string, std::string>({
        {"1OO 1 1 0 0", "cave.txt:1: trigger \"1OO\" is not a plain number"},
        {"title\r\n\r\n1 1 1 0", "cave.txt:3: expected five numbers"},
        {"1 1 1 0 0 0", "cave.txt:1: expected five numbers"},
        {"1 1 1 0 0\nthe boss", "cave.txt:2: expected five numbers"},
        {"1,1,1,,0", "cave.txt:1: x \"\" is not a plain number"},
        {"#REF!,1,1,0,0", "cave.txt:1: trigger \"#REF!\""},
        {"1 1.5 1 0 0", "cave.txt:1: type \"1.5\" is not a whole number"},
        {"\"1,200\",1,1,0,0", "cave.txt:1: trigger \"1,200\" may be thousands"},
        {"1.200;1;1;0;0", "cave.txt:1: trigger \"1.200\" may be thousands"},
        {"1 1 1 524288 0", "cave.txt:1: x \"524288\" is outside"},
        {"1 1 1 0 -99999999999999999999999", "cave.txt:1: y \"-99999999999999999999999\" is outside"},
        {"1 2 2 0 0", "cave.txt:1: nothing has type 2 and kind 2; the game has 1 1..2 (bats), 2 1 (gems)"},
        {"5 2 1 0 0\n9 2 1 0 0\n5 2 1 0 0\n5 2 1 0 0", "cave.txt:4: the formation that starts on line 1"},
        {"trigger,type,kind,x,y,z\n1,200,1,1,0,0,0", "cave.txt:2: expected the header's 6 cells"},
        {"trigger,type,kind,x,y,z\n1,1,1,0", "cave.txt:2: y \"\" is not a plain number"},
        {"1e999 1 1 0 0", "cave.txt:1: trigger \"1e999\" is outside"},
        {"1.200\t1\t1\t0\t0", "cave.txt:1: trigger \"1.200\" may be thousands"},
        {"distance,enemy,kind,y,x\n1,1,1,0,0", "cave.txt:1: the columns seem to be in another order"},
        {"trigger,type,kind,pos_y,pos_x\n1,1,1,0,0", "cave.txt:1: the columns seem to be in another order"},
        {"only a title", "cave.txt: no line has"},
        {std::string("1\0 \0", 4), "cave.txt: it has a NUL byte"},
    }));
    CHECK(refusal(text).substr(0, start.size()) == start);
}

TEST_CASE("Formations come whole, in file order, as soon as they are due and have room") {
    Rng rng(GENERATE(range(0, 20)));
    std::vector<std::pair<int, int>> lines; // Trigger and type.
    for (int trigger = 0; trigger < 300; trigger += rng.between(1, 9))
        for (const SpawnPool& pool : pools)
            lines.insert(lines.end(), rng.below(pool.capacity + 1), {trigger, pool.type});
    rng.shuffle(lines);

    std::string text;
    std::map<int, std::vector<int>> to_come; // The lines on each trigger.
    for (int line = 1; const auto& [trigger, type] : lines) {
        text += std::to_string(trigger) + ' ' + std::to_string(type) + " 1 0 0\n";
        to_come[trigger].push_back(line++);
    }

    Level level(text, "cave.txt", pools);
    for (int position = 0; !to_come.empty(); ++position) {
        const std::array<std::size_t, 2> room{rng.below(4), rng.below(3)};
        const auto [trigger, formation] = *to_come.begin();
        std::array<std::size_t, 2> wanted{};
        for (const int line : formation) ++wanted.at(lines[line - 1].second - 1);
        const bool comes = trigger <= position && wanted[0] <= room[0] && wanted[1] <= room[1];

        std::vector<int> released;
        for (const Spawn& spawn : level.release(position, room)) released.push_back(spawn.line);
        REQUIRE(released == (comes ? formation : std::vector<int>{}));
        if (comes) to_come.erase(trigger);
    }
    CHECK(level.finished());
    level.rewind();
    CHECK_THROWS_AS(level.release(999, {}), Error);
}

TEST_CASE("A sequence plays its delays, tweens and jumps in turn") {
    Animated<Fixed> x(10);
    x.after(2).then(20, 2).wait(1).then(0, 0).then(3, 3);
    CHECK(x.ticks_left() == 8);
    CHECK(played(x) == std::vector<Fixed>{10, 10, 15, 20, 0, lerp(Fixed(0), 3, Fixed::ratio(1, 3)),
                                          lerp(Fixed(0), 3, Fixed::ratio(2, 3)), 3});
    x.step();
    CHECK(saved_and_loaded(x) == x);
    CHECK(played(Animated(x).cancel()).empty());
    CHECK(Animated(x).cancel().value() == 10);
    CHECK(x.finish() == Animated<Fixed>(3));
}

TEST_CASE("A new tween takes over without a jump, and leaves nothing of the old ones") {
    Rng rng(8);
    Animated<Fixed> x;
    for (int trial = 0; trial < 2000; ++trial) {
        const Tween<Fixed> alone{x.value(), any_fixed(rng), rng.between(1, 20),
                                 static_cast<Ease>(rng.below(31))};
        x.to(alone.to, alone.duration, alone.ease);
        REQUIRE(x.value() == alone.from);
        std::vector<Fixed> expected;
        for (Tween<Fixed> tween = alone; tween.running();) expected.push_back(tween.step());
        REQUIRE(played(x) == expected);

        x.then(any_fixed(rng), 5);
        for (int ticks = rng.between(0, 30); ticks > 0; --ticks) x.step();
    }
}

TEST_CASE("A group steps, joins, cancels and finishes as one") {
    Animated<Vec2> pos;
    std::array<Animated<Fixed>, 2> fades;
    const TweenGroup group(pos, fades);
    pos.to({8, 0}, 4);
    fades[0].to(1, 2);
    group.join();
    fades[1].then(4, 2);
    pos.then({8, 8}, 2);
    CHECK(group.ticks_left() == 6);
    for (int tick = 0; tick < 5; ++tick) group.step();
    CHECK((pos.value() == Vec2{8, 4} && fades[0].value() == 1 && fades[1].value() == 2));

    SECTION("cancel") {
        group.cancel();
        CHECK((pos.value() == Vec2{8, 4} && fades[1].value() == 2));
    }
    SECTION("finish") {
        group.finish();
        CHECK((pos.value() == Vec2{8, 8} && fades[1].value() == 4));
    }
    CHECK(!group.running());
}
