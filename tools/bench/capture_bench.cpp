// Capture and restore, beside cereal's binary archive.

#include "bench.hpp"
#include "crowd.hpp"
#include <cereal/types/polymorphic.hpp>
#include <fmt/format.h>

namespace bench {

using Plain = Entity<std::int32_t>;

struct Versioned {
    Plain plain;
    template <class Ar> void serialize(Ar& ar, std::uint32_t version) {
        if (version >= 2) plain.serialize(ar);
    }
};

struct Actor {
    virtual ~Actor() = default;
    Plain plain;
    template <class Ar> void serialize(Ar& ar) { plain.serialize(ar); }
};

template <int Species> struct Monster : Actor {
    template <class Ar> void serialize(Ar& ar) { ar(cereal::base_class<Actor>(this)); }
};

} // namespace bench

CEREAL_CLASS_VERSION(bench::Versioned, 2)
CEREAL_REGISTER_TYPE(bench::Monster<0>)
CEREAL_REGISTER_TYPE(bench::Monster<1>)
CEREAL_REGISTER_TYPE(bench::Monster<2>)

namespace bench {
namespace {

std::vector<Plain> plain(int count) { return Crowd<std::int32_t>(count).entities; }

std::vector<Versioned> versioned(int count) {
    std::vector<Versioned> all;
    for (const Plain& entity : plain(count)) all.push_back({entity});
    return all;
}

std::vector<std::unique_ptr<Actor>> polymorphic(int count) {
    std::vector<std::unique_ptr<Actor>> all;
    for (const Plain& entity : plain(count)) {
        if (entity.kind == 0) all.push_back(std::make_unique<Monster<0>>());
        if (entity.kind == 1) all.push_back(std::make_unique<Monster<1>>());
        if (entity.kind >= 2) all.push_back(std::make_unique<Monster<2>>());
        all.back()->plain = entity;
    }
    return all;
}

template <class State> void add_cases(const std::string& kind, State (*make)(int), int count) {
    const auto name = [&](const char* work, const char* side) {
        return fmt::format("{}/{}/{}/{}", work, kind, count, side);
    };
    add(name("capture", "tickreel"), [=](benchmark::State& run) {
        const State state = make(count);
        tickreel::Capturer capture;
        for ([[maybe_unused]] const auto _ : run) {
            std::uint64_t sum = 0;
            for (const tickreel::Table& table : capture(state).tables) sum = hash(table.bytes(), sum);
            benchmark::DoNotOptimize(sum);
        }
    });
    add(name("capture", "cereal"), [=](benchmark::State& run) {
        const State state = make(count);
        CerealBuffer buffer;
        for ([[maybe_unused]] const auto _ : run) benchmark::DoNotOptimize(hash(buffer.save(state)));
    });
    add(name("restore", "tickreel"), [=](benchmark::State& run) {
        const tickreel::Snapshot snapshot = tickreel::Capturer()(make(count));
        State state;
        tickreel::Restorer restore;
        for ([[maybe_unused]] const auto _ : run) restore(snapshot, state);
        require(hash(CerealBuffer().save(state)) == hash(CerealBuffer().save(make(count))),
                "a restored state, as cereal saves it");
    });
    add(name("restore", "cereal"), [=](benchmark::State& run) {
        CerealBuffer buffer;
        buffer.save(make(count));
        State state;
        for ([[maybe_unused]] const auto _ : run) buffer.load(state);
    });
}

const bool registered = [] {
    for (const int count : {100, 1000, 100'000}) {
        add_cases("plain", plain, count);
        add(fmt::format("capture/plain/{}/memcpy", count), [=](benchmark::State& run) {
            const std::vector<Plain> state = plain(count);
            std::vector<Plain> copy;
            for ([[maybe_unused]] const auto _ : run)
                benchmark::DoNotOptimize(hash(std::as_bytes(std::span(copy = state))));
        });
    }
    add_cases("versioned", versioned, 1000);
    add_cases("polymorphic", polymorphic, 1000);
    return true;
}();

} // namespace
} // namespace bench
