#include "core/support.hpp"
#include <cereal/types/atomic.hpp>
#include <cereal/types/chrono.hpp>
#include <cereal/types/complex.hpp>
#include <cereal/types/queue.hpp>
#include <cereal/types/vector.hpp>
#include <cmath>
#include <random>
#include <tickreel/state/unloadable.hpp>

using namespace tickreel;
using cereal::make_nvp;

namespace zoo {

struct Point {
    int x = 0, y = 0;
    bool operator==(const Point&) const = default;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(y)); }
};
struct PointHash {
    std::size_t operator()(const Point& p) const { return static_cast<std::size_t>(p.x) * 31 + p.y; }
};

struct Split {
    int value = 0;
    template <class Ar> void save(Ar& ar, std::uint32_t version) const {
        ar(make_nvp("doubled", 2 * value), CEREAL_NVP(version));
    }
    template <class Ar> void load(Ar& ar, std::uint32_t version) {
        ar(value, version);
        value /= 2;
    }
};

struct SaveOnly {
    template <class Ar> void save(Ar& ar) const { ar(1); }
};

struct Foreign {
    short a = 0;
    char b = 0;
};
template <class Ar> void serialize(Ar& ar, Foreign& foreign) { ar & foreign.a & foreign.b; }

class Sixteenths {
public:
    static constexpr int fraction_bits = 4;
    explicit Sixteenths(int raw = 0) : raw_(raw) {}

private:
    friend cereal::access;
    template <class Ar> int save_minimal(const Ar& /*ar*/) const { return raw_; }
    template <class Ar> void load_minimal(const Ar& /*ar*/, const int& raw) { raw_ = raw; }
    int raw_;
};

struct Animal {
    virtual ~Animal() = default;
    int id = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(id)); }
};
struct Cat : virtual Animal {
    int lives = 9;
    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::virtual_base_class<Animal>(this), CEREAL_NVP(lives));
    }
};
struct Bird : virtual Animal {
    std::weak_ptr<Animal> fears;
    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::virtual_base_class<Animal>(this), CEREAL_NVP(fears));
    }
};
struct Griffin : Cat, Bird {
    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::base_class<Cat>(this), cereal::base_class<Bird>(this));
    }
};
struct Stray : Animal {};

struct Built {
    explicit Built(int given) : size(given) {}
    int size;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(size)); }
    template <class Ar> static void load_and_construct(Ar& ar, cereal::construct<Built>& construct) {
        int size = 0;
        ar(size);
        construct(size);
    }
};

struct Bag {
    std::vector<Point> points;
    int after = 0;
    template <class Ar> void serialize(Ar& ar) {
        cereal::size_type size = points.size();
        ar(cereal::make_size_tag(size));
        points.resize(static_cast<std::size_t>(size));
        for (Point& point : points) ar(point);
        ar(CEREAL_NVP(after));
    }
};

struct Trap {
    bool bomb = false;
    std::uint8_t fuse = 0;
    std::vector<int> teeth;
    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(bomb));
        if (bomb)
            ar(CEREAL_NVP(fuse));
        else
            ar(CEREAL_NVP(teeth));
    }
};

struct Node {
    std::string name;
    std::vector<Node> children;
    std::unique_ptr<Node> next;
    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(name), CEREAL_NVP(children), CEREAL_NVP(next));
    }
};

} // namespace zoo

CEREAL_CLASS_VERSION(zoo::Split, 7)
CEREAL_REGISTER_TYPE_WITH_NAME(zoo::Cat, "Cat")
CEREAL_REGISTER_TYPE_WITH_NAME(zoo::Bird, "Bird")
CEREAL_REGISTER_TYPE_WITH_NAME(zoo::Griffin, "Griffin")

using namespace zoo;

namespace {

struct OneWay {
    template <class Ar> int save_minimal(const Ar& /*ar*/) const { return 1; }
};

struct Knot {
    explicit Knot(int turn_count) : turns(turn_count) {}
    int turns;
    std::weak_ptr<Knot> self;

    template <class Ar> void serialize(Ar& ar) { ar(turns, self); }
    template <class Ar> static void load_and_construct(Ar& ar, cereal::construct<Knot>& construct) {
        int turns = 0;
        ar(turns);
        construct(turns);
        ar(construct->self);
    }
};

/// Loads a field that it never saved, but only in some objects.
struct Forgetful {
    int count = 0;
    std::vector<int> extra;

    template <class Ar> void save(Ar& ar) const { ar(count); }
    template <class Ar> void load(Ar& ar) {
        ar(count);
        if (count == 2) ar(extra);
    }
};

/// The value's text, if it is also the text of a restored copy.
template <class T> std::string round_trip(const T& value) {
    T copy{};
    restore(snapshot_of(value), copy);
    return text_of(copy) == text_of(value) ? text_of(value) : "restored as " + text_of(copy);
}

template <class T> std::shared_ptr<T> animal(int id) {
    auto made = std::make_shared<T>();
    made->id = id;
    return made;
}

} // namespace

TEST_CASE("numbers, enums and strings are captured and restored") {
    enum class Mood : std::int8_t { low = -3 };
    CHECK(round_trip(std::pair(true, Mood::low)) == "{first=true, second=-3}");
    CHECK(round_trip(std::pair(INT64_MIN, UINT64_MAX)) ==
          "{first=-9223372036854775808, second=18446744073709551615}");
    CHECK(round_trip(std::pair(0.1F, -0.0)) == "{first=0.1, second=-0}");
    CHECK(round_trip(std::pair('\xE9', 0.1L)) == R"({first=233, second="0.1"})");
    CHECK(round_trip(std::string("é \"\n\x1B\xFF")) == R"("é \"\n\x1b\xff")");
    CHECK(round_trip(std::u16string(u"ab")) == "[97, 98]");
    CHECK(round_trip(Sixteenths(-40)) == "-2.5");
}

TEST_CASE("the standard containers are captured and restored") {
    CHECK(round_trip(std::vector<Point>{{1, 2}, {3, 4}}) == "[{x=1, y=2}, {x=3, y=4}]");
    CHECK(round_trip(std::vector{true, false}) == "[true, false]");
    CHECK(round_trip(std::vector<std::vector<short>>{{}, {1}, {2, 3}}) == "[[], [1], [2, 3]]");
    CHECK(round_trip(std::pair(std::deque{1, 2}, std::forward_list<std::string>{"a", ""})) ==
          R"({first=[1, 2], second=["a", ""]})");
    CHECK(round_trip(std::pair(std::array{1, 2}, std::array<char, 9>{7})) ==
          "{first=[1, 2], second=[7, 0, 0, 0, 0, 0, 0, 0, 0]}");
    CHECK(round_trip(std::multimap<int, int>{{1, 5}, {1, 4}}) == "[{key=1, value=5}, {key=1, value=4}]");
    CHECK(round_trip(std::pair(std::set{2, 1}, std::bitset<70>(5).flip(69))) ==
          "{first=[1, 2], second=\"1" + std::string(66, '0') + "101\"}");
    CHECK(round_trip(std::queue<int>({1, 2})) == "{container=[1, 2]}");
    CHECK(round_trip(std::tuple(std::chrono::seconds(3), std::complex(1.0, 2.0))) ==
          "{tuple_element0={count=3}, tuple_element1={real=1, imag=2}}");
    CHECK(round_trip(std::list<std::optional<int>>{{}, 0}) == "[null, 0]");
    CHECK(round_trip(std::vector<std::variant<std::monostate, int, Point>>{{}, 4, Point{1, 2}}) ==
          "[#0{}, #1{4}, #2{x=1, y=2}]");
}

TEST_CASE("unordered containers go in one order, however they were filled") {
    std::vector<int> keys(50);
    std::iota(keys.begin(), keys.end(), -20);
    std::set<std::string> texts;
    for (unsigned seed = 0; seed < 5; ++seed) {
        std::shuffle(keys.begin(), keys.end(), std::mt19937(seed));
        std::tuple<std::unordered_map<int, int>, std::unordered_set<Point, PointHash>,
                   std::unordered_multimap<int, int>, std::unordered_set<std::shared_ptr<int>>>
            all;
        for (const int key : keys) {
            std::get<0>(all)[key] = key;
            std::get<1>(all).insert({key, -key});
            std::get<2>(all).emplace(key % 3, key);
            std::get<3>(all).insert(std::make_shared<int>(key));
        }
        texts.insert(round_trip(all));
    }
    REQUIRE(texts.size() == 1);
    CHECK(texts.begin()->starts_with("{tuple_element0=[{key=-20, value=-20}, {key=-19,"));
}

TEST_CASE("text keys go in the order of their bytes, however much they have in common") {
    std::mt19937 random(GENERATE(1, 2, 3));
    std::set<std::string> ordered;
    while (ordered.size() < 500) {
        std::string key(random() % 3 * 7, 'k');
        for (auto length = random() % 10; length > 0; --length)
            key += std::array{'\0', 'a', '\xFF'}.at(random() % 3);
        ordered.insert(key);
    }
    CHECK(text_of(std::unordered_set(ordered.begin(), ordered.end())) == text_of(ordered));
}

TEST_CASE("each of cereal's ways to save a type works") {
    CHECK(round_trip(Split{21}) == "{doubled=42, version=7}");
    CHECK(round_trip(Foreign{1, 2}) == "{value0=1, value1=2}");
    CHECK(round_trip(std::make_unique<Built>(3)) == "{size=3}");
    CHECK(round_trip(Bag{{{1, 2}}, 5}) == "{size=1, items=[{x=1, y=2}], after=5}");
    CHECK(round_trip(Bag{{}, 5}) == "{size=0, items=[], after=5}");

    struct Pair {
        float x, y;
    };
    std::array<Pair, 1> pairs{{{0, 2}}};
    const auto blob = Saving{[&](auto& ar) { ar(cereal::binary_data(pairs.data(), sizeof pairs)); }};
    CHECK(text_of(blob) == "{value0=[0, 0, 0, 0, 0, 0, 0, 64]}");
}

TEST_CASE("binary_data takes no type with padding or pointers") {
    struct Padded {
        char c;
        int i;
    };
    struct Pointing {
        int* p;
    };
    STATIC_REQUIRE(detail::Unpadded<Point>);
    STATIC_REQUIRE(!detail::Unpadded<Padded>);
    STATIC_REQUIRE(!detail::Unpadded<Pointing>);
    STATIC_REQUIRE(!detail::Unpadded<void>);
}

TEST_CASE("pointers keep their dynamic types and what they share") {
    const auto cat = animal<Cat>(1);
    const auto bird = animal<Bird>(2);
    const auto griffin = animal<Griffin>(3);
    bird->fears = cat;
    griffin->fears = griffin;
    const std::vector<std::shared_ptr<Animal>> animals{bird, cat, nullptr, griffin, animal<Animal>(4)};
    CHECK(round_trip(animals) == "[Bird{id=2, fears=Cat{id=1, lives=9}}, &{id=1}, null, Griffin{id=3, "
                                 "lives=9, fears=&{id=3}}, {id=4}]");

    std::vector<std::shared_ptr<Animal>> copy;
    restore(snapshot_of(animals), copy);
    CHECK(dynamic_cast<Bird&>(*copy[0]).fears.lock() == copy[1]);
    CHECK(round_trip(std::unique_ptr<Animal>(std::make_unique<Griffin>())) ==
          "Griffin{id=0, lives=9, fears=null}");
    CHECK_THAT(error_of([] { text_of(std::shared_ptr<Animal>(animal<Stray>(1))); }),
               Contains("CEREAL_REGISTER_TYPE(zoo::Stray)"));
}

TEST_CASE("each object's shape is checked, however the last one looked") {
    CHECK(round_trip(std::vector<Trap>{{true, 1}, {false, 0, {7}}, {false, 0, {8, 9}}, {true, 2}}) ==
          "[{bomb=true, fuse=1}, {bomb=false, teeth=[7]}, {bomb=false, teeth=[8, 9]}, {bomb=true, fuse=2}]");

    // One buffer holds each name in turn, so its address says nothing.
    std::string name(GENERATE(3, 40), 'a');
    const auto named = Saving{[&](auto& ar) { ar(make_nvp(name, 1)); }};
    Capturer capture;
    for (const char last : {'a', 'b', 'a'}) {
        name.back() = last;
        CHECK(to_text(Tree(capture(named)).root()) == '{' + name + "=1}");
    }
}

TEST_CASE("a loop of unnamed values has one shape, whatever its length") {
    std::vector<int> values;
    const auto loop = Saving{[&](auto& ar) {
        for (int& value : values) ar(value);
    }};
    Capturer capture;
    for (int count = 40; count < 100; ++count) {
        values.assign(count, count);
        const Snapshot& snapshot = capture(loop);
        CHECK(snapshot.tables.size() == 3);
        values.assign(count, 0);
        auto target = loop;
        restore(snapshot, target);
        CHECK(values == std::vector(count, count));
    }
}

TEST_CASE("shapes that are no longer used are forgotten") {
    int number = 0;
    const auto ever_new = Saving{[&](auto& ar) { ar(make_nvp("enemy" + std::to_string(number), number)); }};
    Capturer capture;
    for (; number < 20'000; ++number) capture(ever_new);
    const Snapshot& last = capture(ever_new);
    CHECK(last.tables.size() < 5'000);
    CHECK(to_text(Tree(last).root()) == "{enemy20000=20000}");
}

TEST_CASE("rows wider than the slack are whole") {
    using Wide = std::array<std::array<std::array<std::int64_t, 8>, 8>, 2>;
    std::vector<Wide> rows(30);
    std::int64_t next = 0;
    for (Wide& row : rows)
        for (auto& plane : row)
            for (auto& line : plane)
                for (std::int64_t& cell : line) cell = ++next;
    std::vector<Wide> copy;
    restore(snapshot_of(rows), copy);
    CHECK(copy == rows);
}

TEST_CASE("random trees survive a reused capturer") {
    std::mt19937 random(1);
    const std::function<Node(int)> grow = [&](int depth) {
        Node node{std::string(random() % 4, static_cast<char>('a' + random() % 26))};
        for (auto count = depth > 0 ? random() % 3 : 0; count > 0; --count)
            node.children.push_back(grow(depth - 1));
        if (depth > 0 && random() % 2 == 0) node.next = std::make_unique<Node>(grow(depth - 1));
        return node;
    };
    const std::function<std::string(const Node&)> spell = [&](const Node& node) {
        std::string text = "{name=\"" + node.name + "\", children=[";
        for (const Node& child : node.children)
            text += (&child == node.children.data() ? "" : ", ") + spell(child);
        return text + "], next=" + (node.next ? spell(*node.next) : "null") + '}';
    };
    Capturer capture;
    for (int i = 0; i < 100; ++i) {
        const Node tree = grow(8);
        const Snapshot& snapshot = capture(tree);
        REQUIRE(to_text(Tree(snapshot).root()) == spell(tree));
        Node copy;
        restore(snapshot, copy);
        REQUIRE(spell(copy) == spell(tree));
    }
}

TEST_CASE("a reused restorer follows snapshots whose tables change") {
    Restorer load;
    std::vector<Trap> traps;
    for (const std::vector<Trap>& saved : {std::vector<Trap>{{true, 1}, {true, 2}, {false, 0, {7}}},
                                           {{false, 0, {8, 9}}, {false, 0, {}}, {true, 3}},
                                           {}}) {
        load(snapshot_of(saved), traps);
        CHECK(text_of(traps) == text_of(saved));
    }
    std::vector<Foreign> others;
    std::vector<Point> points;
    const Snapshot three = snapshot_of(std::vector<Point>(3));
    load(three, points);
    CHECK_THAT(error_of([&] { load(three, others); }), Contains("is loaded as int16"));
}

TEST_CASE("a load that goes astray after a table's first row is refused") {
    std::vector<Forgetful> rows{{1}, {2}, {3}};
    CHECK_THAT(error_of([&] { restore(snapshot_of(rows), rows); }), Contains("other fields than save wrote"));
}

TEST_CASE("a type that cannot be loaded is not the game's fault") {
    OneWay number;
    CHECK_THROWS_AS(restore(snapshot_of(number), number), Unloadable);
    auto knot = std::make_shared<Knot>(1);
    knot->self = knot;
    CHECK_THROWS_AS(restore(snapshot_of(knot), knot), Unloadable);
}

TEST_CASE("a long double is restored exactly") {
    using Limits = std::numeric_limits<long double>;
    for (const long double number :
         {0.1L, -1e300L, Limits::infinity(), -Limits::infinity(), Limits::quiet_NaN()}) {
        long double copy = 0;
        restore(snapshot_of(number), copy);
        CHECK((std::isnan(number) ? std::isnan(copy) : copy == number));
    }
}

TEST_CASE("names are put in order, however they are alike") {
    std::mt19937 random(GENERATE(range(0U, 40U)));
    const std::string start(random() % 20, 's'), letters("\0\xFF"
                                                         "ab",
                                                         2 + random() % 3);
    std::set<std::string> sorted;
    for (auto left = random() % 400, longest = 1 + random() % 24; left > 0; --left) {
        std::string name = start;
        for (auto size = random() % longest; size > 0; --size)
            name += letters[random() % 8 == 0 ? random() % letters.size() : 0];
        sorted.insert(name);
    }
    CHECK(text_of(std::unordered_set(sorted.begin(), sorted.end())) == text_of(sorted));
}

TEST_CASE("what cannot be captured or restored is named") {
    Node chain;
    for (Node* last = &chain; chain.name.size() < max_link_depth; last = last->next.get()) {
        last->next = std::make_unique<Node>();
        chain.name += 'x';
    }
    CHECK_THAT(error_of([&] { snapshot_of(chain); }), Contains("nest more than 2000 deep"));

    SaveOnly save_only;
    CHECK_THAT(error_of([&] { restore(snapshot_of(save_only), save_only); }),
               Contains("SaveOnly has a save function and no load"));
    std::vector<Foreign> others;
    CHECK_THAT(error_of([&] { restore(snapshot_of(std::vector<Point>(3)), others); }),
               Contains("is loaded as int16"));
    Foreign other;
    CHECK_THAT(error_of([&] { restore(snapshot_of(Point{}), other); }),
               Contains("\"x\" was saved as int32 and is loaded as int16"));
    std::pair<int, int> two;
    CHECK_THAT(error_of([&] { restore(snapshot_of(std::tuple(1, 2, 3)), two); }), Contains("fewer fields"));
    CHECK_THAT(error_of([&] { restore(snapshot_of(std::tuple(1)), two); }), Contains("more fields"));
}

TEST_CASE("every number prints so that it reads back the same") {
    std::mt19937_64 random(2);
    for (int i = 0; i < 20'000; ++i) {
        const auto kind = static_cast<Kind>(1 + random() % 10);
        const int scale = is_integer(kind) ? static_cast<int>(random() % (max_fraction_bits + 1)) : 0;
        const std::uint64_t shift = random() % 64, bits = random() >> shift;
        const Numeral number = Numeral::read(kind, scale, &bits);
        std::uint64_t back = 0;
        Scalar{kind, scale, &back}.assign(number.literal());
        if (!(Numeral::read(kind, scale, &back) == number)) FAIL(number.literal() << " at scale " << scale);
    }
    std::int8_t small = 0;
    CHECK(error_of([&] { scalar_of(small).assign("128"); }) ==
          "\"128\" is not a whole number from -128 to 127");
    CHECK(error_of([&] { scalar_of(small).assign("1.5"); }) != "no error");
    scalar_of(small, 4).assign("-.53");
    CHECK(small == -8);
}
