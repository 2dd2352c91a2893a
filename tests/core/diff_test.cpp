#include "core/support.hpp"
#include <cmath>
#include <tickreel/tick.hpp>

using namespace tickreel;
using cereal::make_nvp;

namespace {

struct Unit {
    int id = 0, hp = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(id), CEREAL_NVP(hp)); }
};

/// A later `Unit`: reordered, wider, and with one more member.
struct Veteran {
    std::int64_t id = 0;
    std::uint8_t hp = 0;
    float rank = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(rank), CEREAL_NVP(hp), CEREAL_NVP(id)); }
};

template <class T> struct State {
    const T& v;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(v)); }
};

template <class A, class B>
std::string diff(const A& expected, const B& actual, std::vector<std::string> ignored = {}) {
    Differ differ(std::move(ignored));
    differ.compare_states(0, snapshot_of(State<A>{expected}), snapshot_of(State<B>{actual}));
    return lines_of(differ.values()) +
           (differ.missing_fields().count != 0 ? "gone " + lines_of(differ.missing_fields()) : "");
}

using Units = std::vector<Unit>;
using Names = std::vector<std::string>;

/// Compares runs in which the root has, on each tick, one field for each letter.
struct Runs {
    Runs(const Names& expected, const Names& actual, Names ignored = {}) : differ(std::move(ignored)) {
        Capturer capture_expected, capture_actual;
        const auto fields = [](const std::string& letters) {
            return Saving{[&](auto& ar) {
                for (const char letter : letters) ar(make_nvp(std::string(1, letter), 1));
            }};
        };
        for (std::size_t tick = 0; tick < expected.size(); ++tick)
            differ.compare_states(static_cast<TickNumber>(tick), capture_expected(fields(expected[tick])),
                                  capture_actual(fields(actual[tick])));
    }
    Differ differ;
};

using Events = std::vector<std::pair<std::string, Unit>>;

std::string event_diff(const Events& expected, const Events& actual, Names ignored = {}) {
    const auto snapshot = [](const Events& events) {
        detail::Capture capture;
        Tick tick(1, capture.begin());
        for (const auto& [name, unit] : events) tick.emit(name, unit);
        return capture.finish();
    };
    Differ differ(std::move(ignored));
    differ.compare_events(1, snapshot(expected), snapshot(actual));
    return lines_of(differ.values());
}

} // namespace

TEST_CASE("numbers compare by value") {
    CHECK(diff(std::int8_t{-1}, std::int64_t{-1}).empty());
    CHECK(diff(-1, UINT32_MAX) == "v: -1 -> 4294967295");
    CHECK(diff(INT64_C(-1), UINT64_MAX) == "v: -1 -> 18446744073709551615");
    CHECK(diff(std::nanf("1"), -std::nanf("2")).empty());
    CHECK(diff(0.5F, 0.5).empty());
    CHECK(diff(0.0, -0.0) == "v: 0 -> -0 (the sign of zero)");
    CHECK(diff(1.0F, std::nextafter(1.0F, 2.0F)) == "v: 1 -> 1.0000001 (1 ULP apart)");
    CHECK(diff(1.0, 1.5) == "v: 1 -> 1.5");
    CHECK(diff(0.1F, 0.1) == "v: 0.10000000149011612 -> 0.1 (was float, is double)");
    CHECK(diff(1, std::string("1")) == "v: 1 -> \"1\" (was int32, is string)");
}

TEST_CASE("rows are matched by id, and otherwise by position") {
    CHECK(diff(Units{{1, 5}, {2, 5}, {3, 5}}, Units{{1, 5}, {3, 6}, {4, 5}}) ==
          "v[id=2]: {id=2, hp=5} -> -\nv[id=3].hp: 5 -> 6\nv[id=4]: - -> {id=4, hp=5}");
    CHECK(diff(Units{{1, 5}, {2, 6}, {3, 7}}, Units{{3, 7}, {1, 5}, {2, 6}}) ==
          "v: [id=2] before [id=3] -> [id=3] before [id=2] (rows changed order)");
    CHECK(diff(Units{{1, 5}, {1, 6}}, Units{{1, 5}, {1, 7}}) == "v[1].hp: 6 -> 7");
    CHECK(diff(Units{}, Units{{1, 5}}) == "v[id=1]: - -> {id=1, hp=5}");
    CHECK(diff(std::vector{1, 2}, std::array{1, 3, 4}) == "v[1]: 2 -> 3\nv[2]: - -> 4");
}

TEST_CASE("maps and sets are matched by key") {
    using Scores = std::map<std::string, int>;
    CHECK(diff(Scores{{"ann", 1}, {"bo", 2}}, Scores{{"al", 0}, {"ann", 3}}) ==
          "v[\"ann\"]: 1 -> 3\nv[\"bo\"]: 2 -> -\nv[\"al\"]: - -> 0");
    CHECK(
        diff(Scores{{"a", 1}, {"b", 2}}, std::unordered_map<std::string, long>{{"b", 2}, {"a", 1}}).empty());
    CHECK(diff(std::set{1, 2, 3}, std::set{2, 3}) == "v[1]: 1 -> -");
    CHECK(diff(std::multiset{1, 1}, std::multiset{1}) == "v[1]: 1 -> -");
}

TEST_CASE("alternatives and aliasing are compared") {
    using Either = std::variant<int, long>;
    CHECK(diff(Either(1), Either(1L)) == "v: #0{1} -> #1{1}");
    CHECK(diff(std::optional<int>(), std::optional(0)) == "v: null -> 0");

    const auto a = std::make_shared<int>(1), b = std::make_shared<int>(1);
    CHECK(diff(std::vector{a, a}, std::vector{b, b}).empty());
    CHECK(diff(std::vector{a, a}, std::vector{a, b}) == "v[1]: 1 -> 1 (points to another object)");
    CHECK(diff(std::vector{a, b}, std::vector{a, a}) == "v[1]: 1 -> 1 (points to another object)");
    CHECK(diff(Saving{[&](auto& ar) { ar(make_nvp("x", a), make_nvp("y", a)); }},
               Saving{[&](auto& ar) { ar(make_nvp("y", b), make_nvp("x", b)); }})
              .empty());
}

TEST_CASE("a struct may gain, reorder and widen members, and its old ones are still compared") {
    const Units old{{1, 5}, {2, 6}, {3, 7}};
    Differ differ;
    differ.compare_states(0, snapshot_of(old),
                          snapshot_of(std::vector<Veteran>{{1, 5, 1}, {2, 6, 2}, {3, 7, 3}}));
    CHECK(differ.values().count == 0);
    CHECK(differ.gained_fields() == Names{"[*].rank"});
    differ.compare_states(1, snapshot_of(old),
                          snapshot_of(std::vector<Veteran>{{1, 5, 1}, {2, 6, 2}, {3, 8, 3}}));
    CHECK(lines_of(differ.values()) == "[id=3].hp: 7 -> 8");
    CHECK(diff(Veteran{1, 5}, Unit{1, 5}) == "gone v.rank: 0 -> -");
    CHECK(diff(old, std::vector<Veteran>{{1, 9}, {2, 6}, {3, 7}}, {"v[id=1]"}).empty());
}

TEST_CASE("a name that comes and goes differs on the tick where it first came") {
    const auto first_difference = [](const Runs& runs) {
        return std::to_string(runs.differ.values().tick) + ' ' + lines_of(runs.differ.values());
    };
    CHECK(Runs({"a", "ab", "a"}, {"an", "abn", "na"}).differ.gained_fields() == Names{"n"});
    CHECK(Runs({"a", "ab", "a"}, {"an", "abn", "na"}).differ.values().count == 0);
    CHECK(first_difference(Runs({"a", "a", "a"}, {"a", "a", "an"})) == "2 n: - -> 1");
    CHECK(first_difference(Runs({"a", "a", "a"}, {"an", "an", "a"})) == "0 n: - -> 1");
    CHECK(first_difference(Runs({"a", "a", "an"}, {"an", "an", "an"})) == "0 n: - -> 1");
    CHECK(Runs({"a", "a", "a"}, {"an", "a", "an"}, {"n"}).differ.values().count == 0);
}

TEST_CASE("events are compared by name, content and order") {
    const Events three{{"hit", {1, 5}}, {"hit", {2, 5}}, {"die", {2, 0}}};
    CHECK(event_diff(three, three).empty());
    CHECK(event_diff(three, {three[1], three[2]}) == "events.hit: hit{id=1, hp=5} -> -");
    CHECK(event_diff({}, {three[2]}) == "events.die: - -> die{id=2, hp=0}");
    CHECK(event_diff(three, {three[0], {"hit", {2, 4}}, three[2]}) == "events.hit.hp: 5 -> 4");
    CHECK(event_diff(three, {three[1], three[0], three[2]}) ==
          "events: hit{id=1, hp=5} before hit{id=2, hp=5} -> hit{id=2, hp=5} before hit{id=1, hp=5} (events "
          "changed order)");
    CHECK(event_diff(three, {three[2], three[0]}, {"events.hit"}).empty());
}

TEST_CASE("ignored paths cover what lies under them, and no more") {
    const Units a{{1, 5}, {17, 5}}, b{{1, 6}, {17, 6}};
    CHECK(diff(a, b, {"v[*].hp"}).empty());
    CHECK(diff(a, b, {"*.hp"}).empty());
    CHECK(diff(a, b, {"v[id=1]"}) == "v[id=17].hp: 5 -> 6");
    CHECK(diff(a, b, {"*.h", "hp"}) == "v[id=1].hp: 5 -> 6\nv[id=17].hp: 5 -> 6");

    Differ blind({"*"});
    blind.compare_states(0, snapshot_of(a), snapshot_of(a));
    CHECK_FALSE(blind.compared_any_field());
}

TEST_CASE("only the first few differences are listed, and all are counted") {
    Differ differ;
    differ.compare_states(0, snapshot_of(std::vector(500, 1)), snapshot_of(std::vector(500, 2)));
    CHECK(differ.values().listed.size() == Differences::most_listed);
    CHECK(differ.values().count == 500);
}

TEST_CASE("a field that only some events of a name have gained is a difference, whichever come first") {
    const int critical = GENERATE(0, 1, 2);
    const auto hits = [](detail::Capture& capture, int with_extra) -> const Snapshot& {
        detail::Rows& rows = capture.begin();
        rows.label = detail::Label("hit");
        for (int x = 0; x < 3; ++x) {
            const auto hit = Saving{[&](auto& ar) {
                ar(cereal::make_nvp("x", x));
                if (x == with_extra) ar(cereal::make_nvp("critical", true));
            }};
            detail::save_row<std::remove_const_t<decltype(hit)>>(rows, &hit);
        }
        return capture.finish();
    };
    detail::Capture expected, actual;
    Differ differ;
    differ.compare_events(5, hits(expected, -1), hits(actual, critical));
    REQUIRE(differ.values().count == 1);
    CHECK(differ.values().listed[0].path == "events.hit.critical");
}
