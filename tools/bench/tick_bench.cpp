// What a recorded tick costs the game's thread: the bot, the step, the checks, the capture and the writer.

#include "bench.hpp"
#include "crowd.hpp"
#include "run/scratch.hpp"
#include <bunnies/bunnies.hpp>
#include <chrono>
#include <ctime>
#include <fmt/format.h>
#include <tickreel/recorder/simulation.hpp>
#include <tickreel/reel/writer.hpp>

namespace bench {
namespace {

using tickreel::Header;

/// A crowd is at rest until its first hops, the last of which starts now.
constexpr int warm_up = meadow::Bunny::hop_period + meadow::Bunny::most_delay;

class Recording {
public:
    explicit Recording(const Header& header)
        : simulation_({{tickreel::game_type<meadow::Bunnies>(), tickreel::game_type<DrawnCrowd>()}},
                      {.header = header, .driver = tickreel::Request::Driver::bot}),
          writer_(scratch_ / "a.reel", simulation_.header()) {
        simulation_.before_step = [this](const tickreel::Frame& frame) { writer_.journal(frame.input); };
        for (int count = 0; count <= warm_up; ++count) tick();
    }

    /// Gives the seconds that it took.
    double tick() {
        const auto start = std::chrono::steady_clock::now();
        const tickreel::Frame* frame = simulation_.next();
        if (frame == nullptr || frame->state == nullptr || !frame->broken.empty())
            require(false, "a sound tick");
        writer_.add(*frame);
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

private:
    tickreel::Scratch scratch_;
    tickreel::Simulation simulation_;
    tickreel::ReelWriter writer_;
};

Header bunnies(int count, bool with_scene) {
    return {.game = "bunnies", .options = {{"bunnies", std::to_string(count)}}, .with_scene = with_scene};
}

Header crowd(int count, bool with_scene) {
    return {.game = "crowd", .options = {{"count", std::to_string(count)}}, .with_scene = with_scene};
}

const char* variant(bool with_scene) { return with_scene ? "scene" : "no_scene"; }

double thread_seconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void report_tail(benchmark::State& run, const std::string& unit, std::vector<double>& seconds) {
    std::ranges::sort(seconds);
    if (seconds.size() > 1000) run.counters["p99.9_" + unit] = 1e6 * seconds[seconds.size() * 999 / 1000];
    run.counters["worst_" + unit] = 1e6 * seconds.back();
}

void add_ticks(const char* work, Header (*game)(int, bool), int count, bool with_scene, int ticks) {
    const auto time_ticks = [=](benchmark::State& run) {
        Recording recording(game(count, with_scene));
        // Where the two differ, the thread was waiting: for the writer's, or for a core.
        std::vector<double> times, cpu_times;
        for ([[maybe_unused]] const auto _ : run) {
            const double start = thread_seconds();
            run.SetIterationTime(times.emplace_back(recording.tick()));
            cpu_times.push_back(thread_seconds() - start);
        }
        report_tail(run, "us", times);
        report_tail(run, "cpu_us", cpu_times);
    };
    add(fmt::format("{}{}/{}/tickreel", work, variant(with_scene), count), time_ticks)
        ->UseManualTime()
        ->Iterations(ticks);
}

/// Aims each try by the last, and reports only a crowd that it has seen keep up.
void find_largest_crowd(benchmark::State& run, bool with_scene) {
    constexpr int most_tries = 4;
    constexpr double budget = 1.0 / 60;
    int largest = 0;
    for ([[maybe_unused]] const auto _ : run) {
        for (int tries = 0, count = 100'000; tries < most_tries; ++tries) {
            Recording recording(bunnies(count, with_scene));
            double load = 0;
            for (int tick = 0; tick < warm_up; ++tick) load += recording.tick() / (warm_up * budget);
            if (load <= 1) largest = std::max(largest, count);
            if (load <= 1 && load > 0.9) break;
            count = static_cast<int>(count * 0.95 / load);
        }
    }
    run.counters["bunnies"] = largest;
}

const bool registered = [] {
    for (const bool with_scene : {false, true}) {
        add_ticks("tick/crowd_", crowd, 1000, with_scene, 12'000);
        add_ticks("tick/bunnies_", bunnies, 1000, with_scene, 6000);
        for (const int count : {10'000, 100'000})
            add_ticks("bunnies/", bunnies, count, with_scene, 2 * warm_up);
        add(fmt::format("bunnies/{}/largest/tickreel", variant(with_scene)), [=](benchmark::State& run) {
            find_largest_crowd(run, with_scene);
        })->Iterations(1);
    }
    return true;
}();

} // namespace
} // namespace bench
