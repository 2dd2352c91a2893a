#include "judge/verify.hpp"
#include "judge/compare.hpp"
#include "judge/slips.hpp"
#include "run/process.hpp"
#include <csignal>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/reel/reader.hpp>

namespace tickreel {

void apply_options(const ReplaySettings& settings, Options& options) {
    for (const std::string& name : settings.unset) options.erase(name);
    for (const auto& [name, value] : settings.set) options[name] = value;
}

Request replay_request(const std::filesystem::path& reel, const Header& header,
                       const ReplaySettings& settings) {
    Request request{.header = header, .assets = settings.assets, .replay = reel};
    apply_options(settings, request.header.options);
    return request;
}

void require_fit(const std::filesystem::path& reel, const Runner& runner, const ReplaySettings& settings) {
    const Scratch scratch;
    Request request = replay_request(reel, ReelReader(reel).header(), settings);
    request.header.with_scene = false;
    request.output = scratch / "replay";
    try {
        runner.record(request, scratch);
    } catch (const Error& error) {
        throw Error(fmt::format("{}: {}", shown(reel), error.what()));
    }
}

void verify(Job& job, const Runner& runner, const ReplaySettings& settings) {
    ReelReader golden(job.reel);
    note_unset_slips(settings, golden.header(), job.verdict);
    const auto actual =
        runner.replay(replay_request(job.reel, golden.header(), settings), job.scratch, job.pulse);
    compare(golden, *actual, {.ignore = settings.ignore, .on_news = job.publish}, job.verdict);
}

Verdict verify_golden(const Program& program, const std::filesystem::path& golden,
                      const ReplaySettings& settings) {
    const Runner runner(program, {}, settings.timeout);
    const auto work = [&](Job& job) {
        // The test framework's handlers would report a crash as the test program's own.
        for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS}) std::signal(signal, SIG_DFL);
        verify(job, runner, settings);
    };
    Verdict result;
    try {
        judge_each({&golden, 1}, {.timeout = settings.timeout}, work,
                   [&](Verdict verdict) { result = std::move(verdict); });
    } catch (const Interrupted&) {
        std::raise(SIGINT);
        result.fail("interrupted");
    }
    return result;
}

void replay_to_breakpoint(const Program& program, const std::filesystem::path& golden,
                          const ReplaySettings& settings, TickNumber tick) {
    // A debugger takes the trap for itself. Without one, it comes here.
    static volatile std::sig_atomic_t unwatched = 0;
    std::signal(SIGTRAP, [](int /*signal*/) { unwatched = 1; });

    Request request = replay_request(golden, ReelReader(golden).header(), settings);
    request.header.with_scene = false;
    request.last_tick = tick;
    Simulation simulation(program, request);
    simulation.break_at = tick;
    if (tick == 0) std::raise(SIGTRAP); // Next comes the game's constructor.
    while (simulation.next() != nullptr) continue;
    if (unwatched != 0)
        fmt::print(
            stderr,
            "No debugger is attached. To stop before tick {}, put `gdb -ex run --args` before the command.\n",
            tick);
}

} // namespace tickreel
