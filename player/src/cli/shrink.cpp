#include "cli/findings.hpp"
#include "cli/json.hpp"
#include "cli/paths.hpp"
#include "cli/progress.hpp"
#include "judge/verify.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {
namespace {

namespace fs = std::filesystem;
using namespace hunt;

struct ShrinkArguments {
    fs::path reel, output;
    std::string failure;
    bool force = false;
    std::size_t jobs = 0;
    ReplaySettings settings;
};

Outcome outcome_of(const Task& task) {
    Crew crew(1, [] {
        if (Interrupts::pending()) throw Interrupted();
    });
    crew.start(task);
    const Outcome outcome = crew.take_oldest().front();
    if (!outcome.error.empty()) throw Error(outcome.error);
    return outcome;
}

const Failure& chosen_failure(const Outcome& outcome, const std::string& words) {
    std::string all;
    for (const Failure& failure : outcome.failures) {
        if (failure.text().find(words) != std::string::npos) return failure;
        all += (all.empty() ? "" : "; ") + failure.text();
    }
    throw Error(fmt::format("--failure: {} is in none of the reel's failures: {}", quote(words), all));
}

int run_shrink(const Invocation& invocation, const ShrinkArguments& arguments) {
    const fs::path& output = arguments.output;
    Play play = read_play(arguments.reel);
    apply_options(arguments.settings, play.header.options);
    require_free(output, arguments.force);
    if (const fs::path folder = fs::absolute(output).parent_path(); !fs::is_directory(folder))
        throw Error(fmt::format("cannot write {}: there is no such folder", shown(output)));

    const Interrupts interrupts;
    const Runner runner(invocation.program, invocation.child_command, arguments.settings.timeout);
    const Stage stage{runner, arguments.settings.assets};
    Outcome outcome = outcome_of(stage.trial(play, nullptr));
    // A trial saves no states, and that may be where the game crashes.
    if (outcome.failures.empty() && !runner.is_child()) outcome = outcome_of(stage.recording(play));
    if (outcome.failures.empty()) {
        require_fit(arguments.reel, runner, arguments.settings);
        if (invocation.json)
            fmt::print("{{\"findings\": [], \"original_ticks\": {}}}\n", play.ticks);
        else
            fmt::print("ok   {}: nothing fails in its replay, so there is nothing to shrink\n",
                       shown(arguments.reel));
        return 0;
    }

    const Failure& target = chosen_failure(outcome, arguments.failure);
    Progress progress;
    const auto go_on = [&](const Play& best) {
        progress.update([&] { return "shrinking: down to " + size_text(best); });
        return !Interrupts::pending();
    };
    const Scratch scratch;
    std::optional<Finding> finding =
        shrink(stage, play, outcome, target, {job_count(arguments.jobs), go_on}, scratch / "shrunk");
    progress.clear();
    if (!finding)
        throw Error(fmt::format("{}: {} in one replay and not in the next; audit finds out why",
                                shown(arguments.reel), target.text()));
    copy_over(std::exchange(finding->reel, output), output);
    fs::remove(journal_path(output));

    if (invocation.json) {
        fmt::print("{{\"findings\": [{{{}}}], \"original_ticks\": {}}}\n", json_members(*finding),
                   play.ticks);
    } else {
        print_finding(invocation, arguments.settings, *finding);
        fmt::print("shrunk from {} to {}\n", counted(play.ticks, "tick"), size_text(finding->play));
    }
    return 1;
}

} // namespace

Command shrink_command() {
    const auto given = std::make_shared<ShrinkArguments>();
    Command command{
        "shrink",
        "Cut a failing reel down to what its failure needs",
        "crash.reel -o small.reel",
        true,
        {
            required(
                path_flag("FILE", "FILE", given->reel, "A reel that breaks an invariant, crashes or hangs")),
            required(path_flag("-o,--output", "OUT", given->output, "The reel to write")),
            switch_flag("-f,--force", given->force, "Replace the file if there is one"),
            {"--failure", "TEXT", "Keep the failure whose description has this in it (default: the first)",
             [given](const std::string& text) { given->failure = text; }},
            jobs_flag(given->jobs),
        },
        run_with(run_shrink, given)};
    command.add(game_flags(given->settings));
    return command;
}

} // namespace tickreel
