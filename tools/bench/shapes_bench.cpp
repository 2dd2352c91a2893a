// Other shapes of state: one tick's capture, encoding and restoring, beside cereal and zstd.

#include "bench.hpp"
#include "column_log.hpp"
#include "crowd.hpp"
#include "raw_log.hpp"
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/unordered_map.hpp>
#include <cereal/types/variant.hpp>
#include <chrono>
#include <fmt/format.h>

namespace bench {
namespace {

struct Spot {
    float x = 0, y = 0;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(x), CEREAL_NVP(y)); }
};

struct Quad {
    std::int32_t load = 0;
    std::vector<Quad> quarters;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(load), CEREAL_NVP(quarters)); }
};

struct Person {
    std::int32_t id = 0;
    std::string name;
    std::vector<Spot> route;
    std::optional<Spot> goal;
    std::variant<std::int32_t, Spot> task;
    template <class Ar> void serialize(Ar& ar) {
        ar(CEREAL_NVP(id), CEREAL_NVP(name), CEREAL_NVP(route), CEREAL_NVP(goal), CEREAL_NVP(task));
    }
};

/// Saves itself as a container outside the standard library does.
struct Ring {
    std::vector<Spot> spots;

    template <class Ar> void save(Ar& ar) const {
        ar(cereal::make_size_tag(static_cast<cereal::size_type>(spots.size())));
        for (const Spot& spot : spots) ar(spot);
    }
    template <class Ar> void load(Ar& ar) {
        cereal::size_type size = 0;
        ar(cereal::make_size_tag(size));
        spots.resize(size);
        for (Spot& spot : spots) ar(spot);
    }
};

using Source = Crowd<float>;
using Thing = Entity<float>;

// Each arranges the crowd's entities in its own way, after every step.

template <class Map> void as_map(const Source& crowd, Map& map) {
    map.clear();
    for (const Thing& e : crowd.entities) {
        if constexpr (std::is_integral_v<typename Map::key_type>)
            map[e.id] = {e.x, e.y};
        else
            map[fmt::format("entity {}", e.id)] = {e.x, e.y};
    }
}

void as_strings(const Source& crowd, std::vector<std::string>& lines) {
    lines.clear();
    for (const Thing& e : crowd.entities) lines.push_back(fmt::format("{} waits {} s", e.id, e.timer / 60));
}

void without_ids(const Source& crowd, std::vector<Spot>& spots) {
    spots.clear();
    for (const Thing& e : crowd.entities) spots.push_back({e.x, e.y});
}

void as_ring(const Source& crowd, Ring& ring) { without_ids(crowd, ring.spots); }

void reshuffled(const Source& crowd, std::vector<Thing>& things) {
    things = crowd.entities;
    tickreel::Rng rng = crowd.rng;
    for (std::size_t i = things.size(); i > 1; --i) std::swap(things[i - 1], things[rng.next() % i]);
}

void as_tile_map(const Source& crowd, std::vector<std::uint16_t>& tiles) {
    for (tickreel::Rng rng = crowd.rng; tiles.size() < std::size_t{512} * 512;)
        tiles.insert(tiles.end(), 4, rng.next() % 16);
}

void as_tree(const Source& crowd, Quad& root) {
    root = {};
    for (const Thing& e : crowd.entities) {
        Quad* quad = &root;
        for (int bit = 10; bit > 4; --bit, ++quad->load) {
            quad->quarters.resize(4);
            quad =
                &quad->quarters[(static_cast<int>(e.x) >> bit & 1) * 2 + (static_cast<int>(e.y) >> bit & 1)];
        }
    }
}

void as_people(const Source& crowd, std::vector<Person>& people) {
    people.clear();
    for (const Thing& e : crowd.entities) {
        Person& person = people.emplace_back(Person{e.id, fmt::format("person {}", e.id)});
        for (int i = e.timer / 30; i > 0; --i)
            person.route.push_back({static_cast<float>(e.id * i), static_cast<float>(i)});
        if (e.mode != Source::resting) person.goal = {e.x, e.y};
        if (e.timer % 64 > 32) person.task = Spot{e.vx, e.vy};
    }
}

void as_shared(const Source& crowd, std::vector<std::shared_ptr<Thing>>& things) {
    things.clear();
    for (const Thing& e : crowd.entities) things.push_back(std::make_shared<Thing>(e));
    for (std::size_t i = 0; i < 200; ++i) things.push_back(things[i]);
}

/// Only `work` is timed. It is given what `prepare` makes of the state.
template <class State, class Work, class Prepare = std::identity>
void play(benchmark::State& run, void (*arrange)(const Source&, State&), Work work, Prepare prepare = {}) {
    Source crowd;
    State state;
    for ([[maybe_unused]] const auto _ : run) {
        crowd.step();
        arrange(crowd, state);
        const auto& prepared = prepare(state);
        const auto start = std::chrono::steady_clock::now();
        work(prepared);
        run.SetIterationTime(std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
}

template <class State> void add_cases(const char* shape, void (*arrange)(const Source&, State&)) {
    constexpr int ticks = 600;
    const auto add_case = [&](const char* work, const char* side, auto function) {
        add(fmt::format("shape/{}/{}/{}", work, shape, side), function)->UseManualTime()->Iterations(ticks);
    };
    add_case("capture", "tickreel", [=](benchmark::State& run) {
        tickreel::Capturer capture;
        play(run, arrange, [&](const State& state) { capture(state); });
    });
    add_case("capture", "cereal", [=](benchmark::State& run) {
        CerealBuffer buffer;
        play(run, arrange, [&](const State& state) { buffer.save(state); });
    });
    add_case("restore", "tickreel", [=](benchmark::State& run) {
        tickreel::Capturer capture;
        tickreel::Restorer restore;
        State restored;
        const tickreel::Snapshot* last = nullptr;
        play(
            run, arrange, [&](const tickreel::Snapshot& saved) { restore(*(last = &saved), restored); },
            std::ref(capture));
        const tickreel::Snapshot saved = *last;
        require(identical(saved, capture(restored)), "the last tick, restored");
    });
    add_case("restore", "cereal", [=](benchmark::State& run) {
        CerealBuffer buffer;
        State restored;
        play(
            run, arrange, [&](tickreel::ByteSpan /*saved*/) { buffer.load(restored); },
            [&](const State& state) { return buffer.save(state); });
    });
    add_case("record", "tickreel", [=](benchmark::State& run) {
        tickreel::Capturer capture;
        ColumnLog log;
        const tickreel::Snapshot* last = nullptr;
        play(run, arrange, [&](const State& state) { log.add(*(last = &capture(state))); });
        run.counters["bytes_a_tick"] = static_cast<double>(log.bytes) / ticks;
        log.open(ticks / ColumnLog::chunk_ticks - 1);
        for (std::size_t tick = 1; tick < ColumnLog::chunk_ticks; ++tick) log.next();
        require(identical(log.next(), *last), "the last tick, decoded");
    });
    add_case("record", "cereal", [=](benchmark::State& run) {
        CerealBuffer buffer;
        RawLog log;
        play(run, arrange, [&](const State& state) { log.add(buffer.save(state)); });
        run.counters["bytes_a_tick"] = static_cast<double>(log.bytes) / ticks;
    });
}

const bool registered = [] {
    add_cases("map", as_map<std::map<std::int32_t, Spot>>);
    add_cases("hash_map", as_map<std::unordered_map<std::int32_t, Spot>>);
    add_cases("hash_map_of_names", as_map<std::unordered_map<std::string, Spot>>);
    add_cases("strings", as_strings);
    add_cases("without_ids", without_ids);
    add_cases("hand_written", as_ring);
    add_cases("reshuffled", reshuffled);
    add_cases("tile_map", as_tile_map);
    add_cases("tree", as_tree);
    add_cases("nested", as_people);
    add_cases("shared", as_shared);
    return true;
}();

} // namespace
} // namespace bench
