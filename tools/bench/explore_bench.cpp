// How soon explore finds a fault and shrink cuts one down. The work is done in other processes, so each case
// counts the CPU seconds of them all.

#include "bench.hpp"
#include "hunt/explorer.hpp"
#include "locks.hpp"
#include <bugs/berserk/buggy_berserk.hpp>
#include <bugs/bunnies/buggy_bunnies.hpp>
#include <bugs/maze/buggy_maze.hpp>
#include <bugs/train/buggy_train.hpp>
#include <fmt/format.h>
#include <sys/resource.h>

namespace bench {
namespace {

using namespace tickreel::hunt;
using tickreel::game_type;

constexpr std::size_t cores = 2;
constexpr int seeds = 5;

const tickreel::Program& program() {
    static const tickreel::Program games{{game_type<meadow::BuggyBunnies>(),
                                          game_type<station::BuggyBerserk>(),
                                          game_type<labyrinth::BuggyMaze>(), game_type<railway::BuggyTrain>(),
                                          game_type<Vault>(), game_type<Tripwire>()}};
    return games;
}

Stage stage() { return {{program(), {}, 10}}; }

double cpu_seconds() {
    double seconds = 0;
    for (const auto who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
        rusage usage{};
        getrusage(who, &usage);
        for (const timeval time : {usage.ru_utime, usage.ru_stime})
            seconds += static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
    }
    return seconds;
}

/// Runs `work` for each seed. The counters that it adds to are shown as means.
template <class Work> void add_seeded(const std::string& name, const Work& work) {
    add(name,
        [work](benchmark::State& run) {
            double worst = 0;
            for (std::uint64_t seed = 1; [[maybe_unused]] const auto _ : run) {
                const double start = cpu_seconds();
                work(1000 * seed++, run.counters);
                const double used = cpu_seconds() - start;
                run.counters["cpu_s"].value += used;
                worst = std::max(worst, used);
            }
            for (auto& [label, counter] : run.counters) counter.flags = benchmark::Counter::kAvgIterations;
            run.counters["worst_cpu_s"] = worst;
        })
        ->Iterations(seeds)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
}

/// From nothing to a shrunk and confirmed reel.
void add_search(const std::string& name, const std::string& game, const tickreel::Options& options) {
    add_seeded(name, [=](std::uint64_t seed, benchmark::UserCounters& counters) {
        ExploreSettings settings{.runs = 200'000, .stop_at_first = true, .jobs = cores};
        settings.territory.header = {.game = game, .seed = seed, .options = options};
        const Exploration result = explore(stage(), settings, {[](auto&&...) {}, [](auto&&...) {}});
        require(result.findings.size() == 1, name);
        counters["runs"].value += static_cast<double>(result.runs);
        counters["ticks"].value += static_cast<double>(result.ticks);
    });
}

/// The fastest that uniformly random input can be: a bare loop round the game. It gives up after a while.
void try_at_random(std::size_t length, std::uint64_t seed, benchmark::UserCounters& counters) {
    constexpr double patience = 10; // CPU seconds.
    Vault vault(seed, length);
    tickreel::Rng rng(seed, "keys");
    for (const double end = cpu_seconds() + patience; !vault.open() && cpu_seconds() < end;) {
        for (int tick = 0; tick < 100'000 && !vault.open(); ++tick) {
            const std::uint32_t bits = rng.next();
            vault.press({{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0}});
        }
    }
    counters["ticks"].value += static_cast<double>(vault.clock);
    counters["found"].value += vault.open() ? 1 : 0;
}

/// The time includes the bot's play.
void shrink_three_presses(std::uint64_t seed, benchmark::UserCounters& counters) {
    constexpr tickreel::TickNumber ticks = 100'000;
    const tickreel::Scratch scratch;
    stage().runner.record({.header = {.game = "tripwire", .seed = seed},
                           .driver = tickreel::Request::Driver::bot,
                           .last_tick = ticks,
                           .output = scratch / "long"},
                          scratch);
    Play play = read_play(scratch / "long");
    for (const auto& [tick, key] : {std::pair(ticks / 5, "a"), {ticks * 3 / 5, "b"}, {ticks - 9, "c"}})
        play.cues.insert(play.cues.end(), {{tick, tickreel::Assignment{key, "true"}},
                                           {tick + 5, tickreel::Assignment{key, "false"}}});
    std::ranges::stable_sort(play.cues, {}, &Cue::tick);

    const Outcome outcome = Worker(stage().trial(play, nullptr)).finish().front();
    const auto finding = shrink(stage(), play, outcome, outcome.failures.at(0),
                                {cores, [](const Play&) { return true; }}, scratch / "short");
    require(finding && finding->play.ticks == 3 && finding->play.cues.size() == 3, "three presses");
    counters["trials"].value += static_cast<double>(finding->trials);
}

const bool registered = [] {
    const std::map<std::string, std::vector<std::string>> museum{
        {"bunnies", {"spawn-in-hole", "spawn-on-bunny", "stuck-overlap", "self-collision"}},
        {"berserk", {"three-probes", "tunnelling", "single-leaf", "square-corners"}},
        {"maze", {"sealed-area", "stacked-tweens"}},
        {"train", {"staggered-formation", "leaked-enemies"}}};
    for (const auto& [game, bugs] : museum)
        for (const std::string& bug : bugs) add_search("explore/museum/" + bug, game, {{"bug", bug}});

    for (const std::size_t length : {8, 12, 24})
        add_search(fmt::format("explore/vault/{}/tickreel", length), "vault",
                   {{"length", fmt::to_string(length)}});
    for (const std::size_t length : {8, 12})
        add_seeded(fmt::format("explore/vault/{}/uniform", length), std::bind_front(try_at_random, length));
    add_seeded("shrink/three_presses", shrink_three_presses);
    return true;
}();

} // namespace
} // namespace bench
