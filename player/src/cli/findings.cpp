#include "cli/findings.hpp"
#include "cli/json.hpp"
#include "cli/next_steps.hpp"
#include "cli/terminal.hpp"
#include <fmt/format.h>
#include <sstream>
#include <tickreel/recorder/script.hpp>

namespace tickreel {
namespace {

std::string script_of(const hunt::Play& play) {
    std::string script = script_lines(play.header);
    hunt::PlayInputs inputs(play);
    TickInput input;
    for (TickNumber tick = 1; inputs.next(tick, input); ++tick)
        script += script_lines(tick, std::exchange(input, {}));
    return script + fmt::format("@ticks {}\n", play.ticks);
}

} // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string size_text(const hunt::Play& play) {
    return counted(play.ticks, "tick") + " and " + counted(play.cues.size(), "input");
}

void print_finding(const Invocation& invocation, const ReplaySettings& settings,
                   const hunt::Finding& finding) {
    constexpr int most_lines = 16;
    print_verdict("FAIL", {.reel = finding.reel.string(), .status = Verdict::Status::differs},
                  finding.failure.text());
    std::istringstream script(script_of(finding.play));
    int lines = 0;
    for (std::string line; std::getline(script, line);)
        if (++lines <= most_lines) fmt::print("    {}\n", line);
    if (lines > most_lines)
        fmt::print("    # and {} more: dump --inputs prints them all\n", lines - most_lines);
    if (!finding.minimal) fmt::print("  note: shrinking was stopped; shrink goes on from here\n");
    const ReplaySettings replay{.assets = settings.assets,
                                .timeout = settings.timeout}; // The reel has the options.
    fmt::print("  look:        {}\n",
               look_step(invocation, replay, {finding.reel}, finding.failure.tick).command);
    fmt::print("  once mended: {}\n",
               shell_command(command_for(invocation, replay, {"accept", as_argument(finding.reel)})));
    std::fflush(stdout);
}

std::string json_members(const hunt::Failure& failure) {
    constexpr std::array kinds{"invariant", "crash", "hang"};
    return fmt::format(R"("kind": "{}", "name": {}, "site": {}, "tick": {})",
                       kinds.at(static_cast<std::size_t>(failure.type)), json_text(failure.name),
                       failure.site.empty() ? "null" : json_text(failure.site), failure.tick);
}

std::string json_members(const hunt::Finding& finding) {
    return fmt::format(
        R"({}, "reel": {}, "seed": {}, "ticks": {}, "inputs": {}, "minimal": {}, "trials": {}, "script": {})",
        json_members(finding.failure), json_text(finding.reel.string()), finding.play.header.seed,
        finding.play.ticks, finding.play.cues.size(), finding.minimal, finding.trials,
        json_text(script_of(finding.play)));
}

} // namespace tickreel
