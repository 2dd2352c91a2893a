// The state stream, beside raw snapshots under zstd. Times are for 1,200 ticks, but for one seek.

#include "bench.hpp"
#include "column_log.hpp"
#include "crowd.hpp"
#include "raw_log.hpp"
#include <fmt/format.h>

namespace bench {
namespace {

constexpr std::size_t ticks = 1200;

struct Ours {
    static constexpr const char* name = "tickreel";
    using Log = ColumnLog;
    using Snapshot = tickreel::Snapshot;

    template <class Game> Snapshot take(const Game& game) { return capture(game); }
    static bool same(const Snapshot& a, const Snapshot& b) { return identical(a, b); }

    tickreel::Capturer capture;
};

struct Peer {
    static constexpr const char* name = "zstd";
    using Log = RawLog;
    using Snapshot = tickreel::Bytes;

    template <class Game> Snapshot take(const Game& game) {
        const tickreel::ByteSpan bytes = buffer.save(game);
        return {bytes.begin(), bytes.end()};
    }
    static bool same(tickreel::ByteSpan a, tickreel::ByteSpan b) { return std::ranges::equal(a, b); }

    CerealBuffer buffer;
};

template <class Side, class Game> struct Recording {
    Recording() {
        Side side;
        for (Game game; snapshots.size() < ticks; game.step()) snapshots.push_back(side.take(game));
        encode(log);
    }

    void encode(typename Side::Log& to) const {
        for (const auto& snapshot : snapshots) to.add(snapshot);
        to.flush();
    }

    decltype(auto) seek(std::size_t tick) {
        log.open(tick / log.chunk_ticks);
        for (std::size_t left = tick % log.chunk_ticks; left > 0; --left) log.skip();
        return log.next();
    }

    std::vector<typename Side::Snapshot> snapshots;
    typename Side::Log log;
};

template <class Side, class Game> void add_side(const char* workload) {
    const auto name = [&](const char* work) {
        return fmt::format("codec/{}/{}/{}", work, workload, Side::name);
    };
    add(name("encode"), [](benchmark::State& run) {
        Recording<Side, Game> recording;
        run.counters["bytes_a_tick"] = static_cast<double>(recording.log.bytes) / ticks;
        for ([[maybe_unused]] const auto _ : run) recording.encode(recording.log);
    });
    add(name("decode"), [](benchmark::State& run) {
        Recording<Side, Game> recording;
        auto& log = recording.log;
        for ([[maybe_unused]] const auto _ : run) {
            for (std::size_t chunk = 0; chunk < ticks / log.chunk_ticks; ++chunk) {
                log.open(chunk);
                if constexpr (std::is_same_v<Side, Peer>) log.unpack_all();
                for (std::size_t tick = 0; tick < log.chunk_ticks; ++tick) keep(log.next());
            }
        }
    });
    add(name("seek"), [](benchmark::State& run) {
        Recording<Side, Game> recording;
        std::size_t tick = 0;
        const auto elsewhere = [&] { return tick = (tick + 743) % ticks; };
        for ([[maybe_unused]] const auto _ : run) keep(recording.seek(elsewhere()));
        for (int i = 0; i < 10; ++i) {
            const std::size_t at = elsewhere();
            require(Side::same(recording.seek(at), recording.snapshots[at]), "a decoded tick");
        }
    });
}

template <class Game> void add_cases(const char* workload) {
    add_side<Ours, Game>(workload);
    add_side<Peer, Game>(workload);
}

const bool registered = [] {
    add_cases<Crowd<std::int32_t>>("integers");
    add_cases<Crowd<float>>("floats");
    add_cases<Crowd<std::int32_t, 4>>("erratic");
    return true;
}();

} // namespace
} // namespace bench
