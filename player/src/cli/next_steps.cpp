#include "cli/next_steps.hpp"
#include "cli/terminal.hpp"
#include "hunt/audit_diagnosis.hpp"
#include "judge/summary.hpp"
#include <fmt/format.h>

namespace tickreel {

std::vector<std::string> command_for(const Invocation& invocation, const ReplaySettings& settings,
                                     std::vector<std::string> words) {
    words.insert(words.begin(), invocation.program_name);
    for (const auto& [name, value] : settings.set)
        words.insert(words.end(), {"--set", fmt::format("{}={}", name, value)});
    for (const std::string& name : settings.unset) words.insert(words.end(), {"--unset", name});
    for (const std::string& pattern : settings.ignore) words.insert(words.end(), {"--ignore", pattern});
    if (!settings.assets.empty()) words.insert(words.end(), {"--assets", settings.assets.string()});
    if (settings.timeout != default_timeout)
        words.insert(words.end(), {"--timeout", fmt::to_string(settings.timeout)});
    if (!invocation.child_command.empty()) words.emplace_back("--");
    words.insert(words.end(), invocation.child_command.begin(), invocation.child_command.end());
    return words;
}

std::string as_argument(const std::filesystem::path& path) {
    return (path.string().starts_with('-') ? "./" : "") + path.string();
}

view::NextStep look_step(const Invocation& invocation, const ReplaySettings& settings,
                         const view::Reels& reels, TickNumber tick) {
    std::vector<std::string> words{"view", as_argument(reels.actual)};
    if (!reels.expected.empty()) words.push_back(as_argument(reels.expected));
    words.insert(words.end(), {"--tick", fmt::to_string(tick)});
    // The options are in the reel by now.
    words = command_for(
        invocation, {.ignore = reels.ignore, .assets = settings.assets, .timeout = settings.timeout}, words);
    if (invocation.program.open_window == nullptr) words.front() = "tickreel";
    return {"look", shell_command(words)};
}

std::vector<view::NextStep> next_steps(const Invocation& invocation, const ReplaySettings& settings,
                                       const Verdict& verdict) {
    std::vector<view::NextStep> steps;
    const std::string golden = as_argument(verdict.reel);
    if (!verdict.actual_reel.empty()) {
        const TickNumber tick =
            std::min(verdict.first_tick().value_or(0), Summary(verdict.actual_reel).ticks());
        steps.push_back(
            look_step(invocation, settings, {verdict.actual_reel, verdict.reel, settings.ignore}, tick));
    } else if (verdict.status == Verdict::Status::differs) {
        // There is nothing to view until the run has been kept.
        steps.push_back({"look", shell_command(command_for(invocation, settings,
                                                           {"verify", golden, "--report", "report"}))});
    }
    if (verdict.status != Verdict::Status::same && verdict.acceptable)
        steps.push_back({"accept", shell_command(command_for(invocation, settings, {"accept", golden}))});
    if (std::ranges::count(verdict.notes, not_deterministic) != 0)
        steps.push_back({"audit", shell_command(command_for(invocation, settings, {"audit", golden}))});
    return steps;
}

} // namespace tickreel
