// The viewer on an hour of 1,000 entities: a seek to anywhere, and a frame while a plot is being read.

#include "bench.hpp"
#include "crowd.hpp"
#include "viewer/panels.hpp"
#include "window/offscreen.hpp"
#include <ctime>
#include <tickreel/state/text.hpp>

namespace bench {
namespace {

using namespace tickreel::view;

constexpr tickreel::TickNumber hour = 60L * 60 * 60;
constexpr Point window{1360, 840};

struct DrawnCrowd : Crowd<float> {
    using Crowd::Crowd;

    void step(const Input& input, tickreel::Tick& tick) {
        // Wrapped round, so that all stay on the stage and are drawn.
        for (Entity<float>& entity : entities)
            for (float* at : {&entity.x, &entity.y}) *at += *at < 0 ? 2000.0F : *at > 2000 ? -2000.0F : 0;
        Crowd::step(input, tick);
        now = tick.number();
    }

    void scene(tickreel::Scene& scene) const {
        scene.stage({}, {2000, 2000});
        tickreel::Scene::Layer& layer = scene.layer("entities");
        for (const Entity<float>& entity : entities) layer.circle(entity.id, {entity.x, entity.y}, 8);
    }

    template <class Ar> void serialize(Ar& ar) {
        Crowd::serialize(ar);
        ar(CEREAL_NVP(now));
    }

    tickreel::TickNumber now = 0;
};

const std::filesystem::path& hour_long_reel() {
    static const tickreel::Scratch scratch;
    static const std::filesystem::path reel = [] {
        const tickreel::Request request{
            .driver = tickreel::Request::Driver::bot, .last_tick = hour, .output = scratch / "hour.reel"};
        tickreel::Runner({{tickreel::game_type<DrawnCrowd>()}}, {}, 0).record(request, scratch);
        return request.output;
    }();
    return reel;
}

double milliseconds(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// The whole window, up to the triangles that a graphics card would be given.
struct OpenViewer {
    explicit OpenViewer(const Reels& reels) : review(reels) {}

    void frame() {
        const double start = milliseconds(CLOCK_MONOTONIC), cpu_start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
        desk.update(0);
        layout.lay_out(window);
        times["ms"].push_back(milliseconds(CLOCK_MONOTONIC) - start);
        times["cpu_ms"].push_back(milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_start);
    }

    void report(benchmark::State& run) {
        for (auto& [unit, frames] : times) {
            std::ranges::sort(frames);
            run.counters["median_" + unit] = frames[frames.size() / 2];
            run.counters["worst_" + unit] = frames.back();
        }
    }

    Review review;
    ViewSettings settings{clip_round(review, 0)};
    Desk desk{review, settings};
    Offscreen offscreen{window};
    Layout layout{desk, offscreen.gui()};
    std::map<std::string, std::vector<double>> times; ///< Of each frame.
};

void seek(benchmark::State& run, const Reels& reels) {
    OpenViewer viewer(reels);
    tickreel::Rng rng(1);
    for ([[maybe_unused]] const auto _ : run) {
        const tickreel::TickNumber tick = rng.next() % hour;
        viewer.desk.transport.go_to(tick);
        viewer.frame();
        require(to_text(*find_field(*viewer.review.actual().state(), "now")) == std::to_string(tick),
                "a seek");
    }
    viewer.report(run);
}

const bool registered = [] {
    add("viewer/open", [](benchmark::State& run) {
        const Reels reels{hour_long_reel()};
        for ([[maybe_unused]] const auto _ : run)
            require(Review(reels).overview().last_tick == hour, "a length");
    });
    add("viewer/seek/one_reel", [](benchmark::State& run) {
        seek(run, {hour_long_reel()});
    })->Iterations(500);
    add("viewer/seek/two_reels", [](benchmark::State& run) {
        seek(run, {hour_long_reel(), hour_long_reel()});
    })->Iterations(500);

    // The time is that of the whole plot; the counters are of the frames that were drawn meanwhile.
    add("viewer/plot",
        [](benchmark::State& run) {
            OpenViewer viewer({hour_long_reel()});
            for ([[maybe_unused]] const auto _ : run) {
                viewer.desk.watch("entities[id=500].x");
                do viewer.frame();
                while (!viewer.desk.plots.back().actual.done());
                require(viewer.desk.plots.back().actual.values().size() == hour + 1, "a plot");
            }
            viewer.report(run);
        })
        ->Iterations(1)
        ->UseRealTime();
    return true;
}();

} // namespace
} // namespace bench
