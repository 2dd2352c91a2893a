// A whole record and a whole verify of 6,000 ticks, beside the loops that people write by hand.

#include "bench.hpp"
#include "crowd.hpp"
#include "raw_log.hpp"
#include "run/scratch.hpp"
#include <malloc.h>
#include <tickreel/player/replay.hpp>
#include <tickreel/reel/writer.hpp>
#include <tickreel/session.hpp>

namespace bench {
namespace {

using Game = Crowd<std::int32_t>;
constexpr tickreel::TickNumber ticks = 6000;

void record(const std::filesystem::path& reel, tickreel::TickNumber last_tick = ticks) {
    const tickreel::Request request{
        .driver = tickreel::Request::Driver::bot, .last_tick = last_tick, .output = reel};
    require(serve({{tickreel::game_type<Game>()}}, request) == 0, "a recording");
    std::signal(SIGINT, SIG_DFL);
    std::signal(SIGTERM, SIG_DFL);
}

template <class Visit> void play_by_hand(Visit visit) {
    CerealBuffer buffer;
    Game game;
    for (tickreel::TickNumber tick = 0; tick <= ticks; ++tick, game.step()) visit(tick, buffer.save(game));
}

const bool registered = [] {
    add("whole/record/tickreel", [](benchmark::State& run) {
        const tickreel::Scratch scratch;
        for ([[maybe_unused]] const auto _ : run) record(scratch / "a.reel");
    })->UseRealTime();
    add("whole/record/by_hand", [](benchmark::State& run) {
        for ([[maybe_unused]] const auto _ : run) {
            RawLog log;
            play_by_hand([&](tickreel::TickNumber /*tick*/, tickreel::ByteSpan state) { log.add(state); });
            log.flush();
        }
    })->UseRealTime();

    // This call is all that the Catch2 matcher does.
    const auto verify = [](benchmark::State& run, tickreel::TickNumber length) {
        const tickreel::Scratch scratch;
        record(scratch / "a.reel", length);
        malloc_trim(0); // Or the fork would pay for the memory that earlier cases have used.
        for ([[maybe_unused]] const auto _ : run) {
            const tickreel::Verdict verdict =
                tickreel::verify_golden({{tickreel::game_type<Game>()}}, scratch / "a.reel");
            require(verdict.status == tickreel::Verdict::Status::same && verdict.ticks == length,
                    "a verdict");
        }
    };
    add("whole/verify_one_second/tickreel", [=](benchmark::State& run) { verify(run, 60); })->UseRealTime();
    add("whole/verify/tickreel", [=](benchmark::State& run) { verify(run, ticks); })->UseRealTime();
    add("whole/verify/by_hand", [](benchmark::State& run) {
        std::vector<std::uint64_t> golden;
        play_by_hand(
            [&](tickreel::TickNumber /*tick*/, tickreel::ByteSpan state) { golden.push_back(hash(state)); });
        for ([[maybe_unused]] const auto _ : run)
            play_by_hand([&](tickreel::TickNumber tick, tickreel::ByteSpan state) {
                if (hash(state) != golden[tick]) require(false, "a hash");
            });
    })->UseRealTime();

    add("whole/idle_tick/tickreel", [](benchmark::State& run) {
        tickreel::Session session;
        const Game game;
        for ([[maybe_unused]] const auto _ : run) {
            keep(session.dt());
            tickreel::observe("entities", game.entities);
            tickreel::emit("step");
            session.tick();
        }
    })->Unit(benchmark::kNanosecond);
    return true;
}();

} // namespace
} // namespace bench
