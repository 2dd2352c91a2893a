// verify and accept.

#include "cli/command.hpp"
#include "cli/github.hpp"
#include "cli/json.hpp"
#include "cli/junit.hpp"
#include "cli/next_steps.hpp"
#include "cli/paths.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"
#include "hunt/audit_diagnosis.hpp"
#include "judge/verify.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <tickreel/files.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

namespace fs = std::filesystem;
using Status = Verdict::Status;

struct GoldenArguments {
    std::vector<fs::path> paths;
    ReplaySettings settings;
    std::size_t jobs = 0;
    Shard shard;
    fs::path junit, report;
    bool stop_debugger = false;
};

std::vector<Flag> golden_flags(GoldenArguments& given) {
    std::vector<Flag> flags = game_flags(given.settings);
    flags.push_back({"PATH", "PATH", "Reels, or folders to search for them",
                     [&given](const std::string& path) { given.paths.emplace_back(path); },
                     Flag::Count::one_or_more});
    flags.push_back(ignore_flag(given.settings.ignore));
    flags.push_back(jobs_flag(given.jobs));
    return flags;
}

std::vector<fs::path> find_reels(const GoldenArguments& arguments) {
    std::vector<fs::path> reels;
    std::set<fs::path> seen;
    std::size_t count = 0;
    for (const fs::path& path : arguments.paths)
        for (const fs::path& reel : reels_under(path))
            if (seen.insert(fs::weakly_canonical(reel)).second &&
                (!fs::is_regular_file(reel) || count++ % arguments.shard.count == arguments.shard.number - 1))
                reels.push_back(reel);
    return reels;
}

std::vector<Verdict> judge(std::string_view activity, const GoldenArguments& arguments,
                           const std::function<void(Job&)>& work,
                           const std::function<void(Verdict&)>& on_verdict) {
    const std::vector<fs::path> reels = find_reels(arguments);
    Progress progress;
    const auto on_progress = [&](std::size_t index, TickNumber tick) {
        progress.update([&] {
            return fmt::format("{} {} of {}: {}{}", activity, index + 1, reels.size(), shown(reels[index]),
                               tick > 0 ? fmt::format(", tick {}", tick) : "");
        });
    };
    std::vector<Verdict> verdicts;
    judge_each(
        reels,
        {.jobs = job_count(arguments.jobs),
         .timeout = arguments.settings.timeout,
         .on_progress = on_progress},
        [&](Job& job) {
            if (fs::is_directory(job.reel)) throw Error("no reel was found in this folder");
            work(job);
        },
        [&](Verdict verdict) {
            progress.clear();
            on_verdict(verdicts.emplace_back(std::move(verdict)));
        });
    return verdicts;
}

int worst_status(std::span<const Verdict> verdicts) {
    return verdicts.empty() ? 0 : static_cast<int>(std::ranges::max(verdicts, {}, &Verdict::status).status);
}

void stop_debugger(const Invocation& invocation, const GoldenArguments& arguments,
                   std::span<const Verdict> verdicts) {
    const auto failed = std::ranges::find(verdicts, Status::differs, &Verdict::status);
    if (failed == verdicts.end()) return;
    std::fflush(stdout);
    dup2(STDERR_FILENO, STDOUT_FILENO); // The results are out; what the game prints is not one.
    replay_to_breakpoint(invocation.program, failed->reel, arguments.settings, failed->first_tick().value());
}

int run_verify(const Invocation& invocation, const GoldenArguments& arguments) {
    const Runner runner(invocation.program, invocation.child_command, arguments.settings.timeout);
    if (arguments.stop_debugger && runner.is_child())
        throw Error(
            "--break runs the game in this process, so it takes no `-- CMD`: run that program's own verify");
    if (arguments.junit.extension() == ".reel")
        throw Error(fmt::format("--junit would write over {}: name an .xml file", shown(arguments.junit)));
    std::optional<Report> report;
    if (!arguments.report.empty()) report.emplace(invocation, runner, arguments.settings, arguments.report);

    const std::vector<Verdict> verdicts = judge(
        "verifying", arguments, [&](Job& job) { verify(job, runner, arguments.settings); },
        [&](Verdict& verdict) {
            diagnose(invocation.program, invocation.child_command, arguments.settings, verdict);
            const fs::path page = report && verdict.status == Status::differs ? report->add(verdict) : "";
            if (invocation.json) return;
            print_verdict(verdict);
            if (!page.empty()) fmt::print("  page:   {}\n", shown(page));
            for (const view::NextStep& step : next_steps(invocation, arguments.settings, verdict))
                fmt::print("  {:7} {}\n", step.purpose + ':', step.command);
        });

    if (report) report->write_index(verdicts);
    if (!arguments.junit.empty()) write_junit(arguments.junit, verdicts);
    report_to_github(verdicts);
    const auto count = [&](Status status) { return std::ranges::count(verdicts, status, &Verdict::status); };
    if (invocation.json)
        print_json(verdicts);
    else if (verdicts.size() != 1)
        fmt::print("{} reels: {} same, {} different, {} in error\n", verdicts.size(), count(Status::same),
                   count(Status::differs), count(Status::error));
    if (arguments.stop_debugger) stop_debugger(invocation, arguments, verdicts);
    return worst_status(verdicts);
}

int run_accept(const Invocation& invocation, const GoldenArguments& arguments) {
    const Runner runner(invocation.program, invocation.child_command, arguments.settings.timeout);
    const std::vector<Verdict> verdicts = judge(
        "accepting", arguments, [&](Job& job) { accept(job, runner, arguments.settings); },
        [&](const Verdict& verdict) {
            if (invocation.json) return;
            if (verdict.status != Status::same)
                print_verdict("REFUSED", verdict, verdict.reason());
            else if (!verdict.rewritten)
                print_verdict("kept", verdict, "nothing changed");
            else
                print_verdict("accepted", verdict,
                              verdict.findings.empty()
                                  ? "what it recorded still holds; the rest is brought up to date"
                                  : verdict.reason());
        });
    if (invocation.json) print_json(verdicts);
    return worst_status(verdicts);
}

} // namespace

Command verify_command() {
    const auto given = std::make_shared<GoldenArguments>();
    Command command{"verify",
                    "Replay reels without a window, and compare every tick",
                    "goldens/",
                    true,
                    golden_flags(*given),
                    run_with(run_verify, given)};
    command.add({
        shard_flag(given->shard),
        path_flag("--junit", "FILE", given->junit, "Also write the results as JUnit XML"),
        path_flag("--report", "DIR", given->report, "Write an index, and each failure's reel and page"),
        switch_flag("--break", given->stop_debugger, "Stop a debugger just before the step that differs"),
    });
    return command;
}

Command accept_command() {
    const auto given = std::make_shared<GoldenArguments>();
    return {"accept",
            "Record reels anew from their own inputs, and say what changed",
            "goldens/crowd.reel",
            true,
            golden_flags(*given),
            run_with(run_accept, given)};
}

} // namespace tickreel
