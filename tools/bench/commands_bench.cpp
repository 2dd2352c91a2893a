// Whole commands as users type them, from the shell's start to its end, for each way in.

#include "bench.hpp"
#include "run/scratch.hpp"
#include <fmt/format.h>

namespace bench {
namespace {

/// Times `command` in a new folder, once `set_up` has run there. Each must succeed.
void add_command(const std::string& name, const std::string& set_up, const std::string& command) {
    add(name,
        [=](benchmark::State& run) {
            const tickreel::Scratch scratch;
            const auto shell = [&](const std::string& line) {
                const std::string whole =
                    fmt::format("cd '{}' && PATH='{}':$PATH SDL_VIDEODRIVER=dummy && export SDL_VIDEODRIVER "
                                "&& {{ {}\n}} >/dev/null 2>log || {{ cat log >&2; false; }}",
                                (scratch / "").string(), TICKREEL_BENCH_PATH, line);
                require(std::system(whole.c_str()) == 0,
                        line); // NOLINT(cert-env33-c): a shell is what is measured
            };
            shell(set_up);
            for ([[maybe_unused]] const auto _ : run) shell(command);
        })
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
}

struct Size {
    const char* name;
    int entities, ticks;
};

void add_way(const std::string& way, Size size, const std::string& options, const std::string& game) {
    const std::string tail = game.empty() ? "" : " -- " + game;
    const std::string record = fmt::format(
        "stepped record --bot --no-scene --force --ticks {} -o a.reel {}{}", size.ticks, options, tail);
    add_command(fmt::format("way/record/{}/{}", size.name, way), ":", record);
    add_command(fmt::format("way/verify/{}/{}", size.name, way), record, "stepped verify a.reel" + tail);
}

void add_ways(Size size) {
    const std::string count = fmt::format("--set count={}", size.entities);
    add_way("linked", size, count, "");
    add_way("child", size, count, "stepped");
    const auto own_loop = [&](const char* way, const char* program, const char* more = "") {
        const std::string game = fmt::format("{} {} {} {}", program, size.entities, size.ticks + 1, more);
        add_way(way, size, "", game);
        add_command(fmt::format("way/alone/{}/{}", size.name, way), ":", game);
    };
    own_loop("session", "session");
    own_loop("session_one_by_one", "session", "each");
    own_loop("c_header", "c_header");
    own_loop("preload", "unmodified");
}

void add_commands(Size size) {
    const std::string record =
        fmt::format("stepped record --bot --ticks {} --set count={} -o a.reel", size.ticks, size.entities);
    const int last = size.ticks;
    for (const auto& [name, words] : std::initializer_list<std::pair<const char*, std::string>>{
             {"info", "info a.reel"},
             {"diff", "diff a.reel a.reel"},
             {"accept", "accept a.reel"},
             {"dump", "dump a.reel"},
             {"dump_json", fmt::format("dump a.reel --tick {} --json", last)},
             {"dump_tick", fmt::format("dump a.reel --tick {}", last)},
             {"dump_inputs", "dump a.reel --inputs"},
             {"export_png", fmt::format("export a.reel -o a.png --tick {}", last)},
             {"export_gif", fmt::format("export a.reel -o a.gif --ticks {}:{}", last - 60, last)},
             {"export_html", fmt::format("export a.reel -o a.html --tick {}", last)},
             {"view", fmt::format("view a.reel --tick {} --screenshot a.png", last)},
             {"audit", "audit a.reel"}})
        add_command(fmt::format("command/{}/{}/tickreel", name, size.name), record, "stepped " + words);
}

void add_goldens(int reels, Size size) {
    const std::string record = fmt::format("stepped record --bot --ticks {} --set count={} -o 1.reel && for "
                                           "n in $(seq 2 {}); do ln 1.reel $n.reel; done",
                                           size.ticks, size.entities, reels);
    for (const int jobs : {1, 2})
        add_command(fmt::format("goldens/{}_{}/jobs_{}", reels, size.name, jobs), record,
                    fmt::format("stepped verify . --jobs {}", jobs));
}

const bool registered = [] {
    constexpr Size small{"small", 10, 60}, large{"large", 1000, 6000};
    add_command("command/nothing/shell", ":", "env true");
    for (const Size size : {small, large}) {
        add_ways(size);
        add_commands(size);
    }
    add_goldens(1000, small);
    add_goldens(40, large);
    for (const char* side : {"tickreel", "cereal"})
        add_command(fmt::format("compile/pong/{}", side), ":",
                    fmt::format("{}/{}_pong.cpp", TICKREEL_BENCH_COMPILE, side));
    return true;
}();

} // namespace
} // namespace bench
