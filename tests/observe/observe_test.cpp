// What a game that keeps its loop shows of itself, tick after tick.

#include "session/observer.hpp"
#include "support/catch.hpp"
#include <fmt/format.h>
#include <random>
#include <tickreel/reel/frame.hpp>
#include <tickreel/state/text.hpp>

using namespace tickreel;

namespace {

class Watching {
public:
    Watching() { detail::observer = &observer_; }
    ~Watching() { detail::observer = nullptr; }
    Watching(const Watching&) = delete;
    Watching& operator=(const Watching&) = delete;

    /// The state of a tick in which the game does this.
    template <class Play> std::string state_of(Play play) {
        observer_.begin(1);
        play();
        Frame frame;
        observer_.finish(frame);
        leaves.clear();
        for_each_leaf(Tree(*frame.state).root(), [&](std::string_view path, std::string_view text) {
            leaves += fmt::format("{}={} ", path, text);
        });
        const Tree events(*frame.events);
        for (std::size_t i = 0; i < events.roots().size(); ++i) leaves += to_text(events.roots()[i]) + ' ';
        return to_text(Tree(*frame.state).root(), std::string::npos);
    }

    std::string leaves; ///< Of that state, and then the tick's events.

private:
    detail::Observer observer_{false};
};

} // namespace

TEST_CASE("a name that comes again is numbered") {
    Watching watching;
    for (const int count : {2, 3, 1, 3}) {
        std::string expected;
        const std::string state = watching.state_of([&] {
            for (int n = 1; n <= count; ++n) {
                observe("bat", n * count);
                observe("cry", std::string(n, 'e'));
                const std::string mark = n == 1 ? "" : '#' + std::to_string(n);
                expected += fmt::format(R"({0}bat{1}={2}, cry{1}="{3}")", n == 1 ? "" : ", ", mark, n * count,
                                        std::string(n, 'e'));
            }
        });
        CHECK(state == '{' + expected + '}');
    }
}

TEST_CASE("a shared object is seen as it is at each call, and is not kept alive") {
    auto health = std::make_shared<int>(10);
    const std::weak_ptr<int> watcher = health;
    Watching watching;
    CHECK(watching.state_of([&] {
        observe("before", health);
        emit("hurt", health);
        *health = 3;
        observe("after", std::vector{health, health});
        emit("hurt", health);
        health.reset();
        CHECK(watcher.expired());
    }) == "{before=10, after=[3, &{...}]}");
    CHECK(watching.leaves == "before=10 after[0]=3 after[1]=&after[0] hurt{10} hurt{3} ");
}

TEST_CASE("a C game's entities keep their own fields, however those vary") {
    std::mt19937 random(GENERATE(range(0U, 10U)));
    const auto name_count = 1 + random() % 60;
    Watching watching;
    std::array<std::string, 80> names, texts; // Each is used again, so its address says nothing.
    for (int tick = 0; tick < 30; ++tick) {
        std::string expected;
        const std::string state = watching.state_of([&] {
            std::vector<TickreelField> fields;
            for (int id = 0, count = 1 + static_cast<int>(random() % 20); id < count; ++id) {
                if (random() % 2 == 0) fields.resize(random() % 10 == 0 ? names.size() : random() % 3, {""});
                expected += fmt::format("{}{{id={}", id == 0 ? "" : ", ", id);
                for (std::size_t i = 0; i < fields.size(); ++i) {
                    TickreelField& field = fields[i];
                    if (*field.name == '\0' || random() % 8 == 0) {
                        names.at(i) = fmt::format("f{}_{}", i, random() % name_count);
                        field.kind = static_cast<TickreelKind>(random() % 3);
                    }
                    texts.at(i).assign(random() % 3, 't');
                    field = {names.at(i).c_str(), field.kind, -id, id + 0.5, texts.at(i).c_str()};
                    const std::array values{std::to_string(-id), fmt::format("{}.5", id),
                                            '"' + texts.at(i) + '"'};
                    expected += fmt::format(", {}={}", field.name, values.at(field.kind));
                }
                tickreel_observe_entity("bats", id, fields.data(), fields.size());
                expected += '}';
            }
        });
        REQUIRE(state == "{bats=[" + expected + "]}");
    }
    CHECK(watching.state_of([] { tickreel_observe_list("bats"); }) == "{bats=[]}");
    CHECK(watching.state_of([] {}) ==
          "{}"); // Or a stray entity on the first tick would pass for a new field.
}
