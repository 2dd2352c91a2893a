#include "hunt/audit.hpp"
#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tickreel {
namespace {

struct AuditArguments {
    std::filesystem::path reel;
    AuditSettings settings;
};

void print_finding(const std::filesystem::path& reel, const Audit& audit, const Audit::Finding& finding) {
    const auto& [cause, change, parting] = finding;
    Verdict verdict{.reel = reel.string()};
    verdict.differences = {parting.tick, parting.differences, parting.differences.size()};
    verdict.add_finding(parting.tick,
                        fmt::format("{}: {}, the game {}", name_of(cause), change,
                                    parting.outcome.empty()
                                        ? fmt::format("differs at tick {} of {}", parting.tick, audit.ticks)
                                        : parting.outcome));
    if (cause == Cause::platform)
        verdict.notes.emplace_back(parting.is_drift()
                                       ? "this is float drift: only the last bits differ"
                                       : "this is more than rounding: the game took a different path");
    print_verdict(verdict);
    fmt::print("  mend: {}\n", advice_for(cause));
}

void print_audit(const std::filesystem::path& reel, const Audit& audit) {
    for (const Audit::Finding& finding : audit.findings) print_finding(reel, audit, finding);
    if (audit.findings.empty())
        print_verdict("ok", {.reel = reel.string()}, fmt::format("no finding in {} ticks", audit.ticks));
    std::vector<std::string_view> cleared;
    cleared.reserve(audit.cleared.size());
    for (const Cause cause : audit.cleared) cleared.push_back(name_of(cause));
    if (!cleared.empty()) fmt::print("clear:   {}\n", fmt::join(cleared, ", "));
    for (const auto& [cause, why] : audit.gaps)
        fmt::print("skipped: {}: {}\n", name_of(cause), printable(why));
    for (const std::string& note : audit.notes) fmt::print("note:    {}\n", printable(note));
}

int run_audit(const Invocation& invocation, const AuditArguments& arguments) {
    AuditSettings settings = arguments.settings;
    settings.command = invocation.child_command;
    Progress progress;
    const Audit result = audit(arguments.reel, invocation.program, settings, [&](Cause cause) {
        progress.update([&] { return fmt::format("auditing: trying {}", name_of(cause)); });
    });
    progress.clear();
    if (invocation.json)
        print_json(result);
    else
        print_audit(arguments.reel, result);
    return result.findings.empty() ? 0 : 1;
}

} // namespace

Command audit_command() {
    const auto given = std::make_shared<AuditArguments>();
    AuditSettings& settings = given->settings;
    Command command{"audit",
                    "Find out why a game is not deterministic",
                    "goldens/crowd.reel",
                    true,
                    game_flags(settings.replay),
                    run_with(run_audit, given)};
    command.add({
        required(path_flag("FILE", "FILE", given->reel, "The reel whose inputs to replay")),
        {"--against", "CMD", "Also compare with another build, such as 'qemu-aarch64 ./game'",
         [&settings](const std::string& text) {
             if (text.empty()) throw Error("the command is empty");
             settings.other_builds.push_back(text);
         },
         Flag::Count::any},
        {"--restore-every", "N",
         "Save and load every N ticks, for a game that is slow to set up (default: 1)",
         [&settings](const std::string& text) {
             settings.restore_every = number_from<std::uint32_t>(text);
             if (settings.restore_every == 0) throw Error("it must be 1 or more");
         }},
        ignore_flag(settings.replay.ignore),
    });
    return command;
}

} // namespace tickreel
