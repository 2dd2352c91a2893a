// diff and info.

#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "judge/compare.hpp"
#include <fmt/format.h>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

void print_row(std::string_view heading, std::string_view text) {
    fmt::print("{:10}{}\n", heading, printable(text));
}

void print_summary(const Summary& summary) {
    const Header& header = summary.header;
    print_row("game", header.game);
    print_row("way in", header.way_in);
    print_row("seed", fmt::to_string(header.seed));
    print_row("length",
              duration_text(summary.ticks(), header) +
                  (has_steady_ticks(header) ? fmt::format(" at {} a second", header.tick_rate) : ""));
    print_row("size", size_text(summary.bytes) + (header.with_scene ? "" : ", without a scene"));
    print_row("ending", (summary.ending.complete() ? "" : "incomplete: ") + summary.ending_text());
    for (const auto& [name, value] : header.options) print_row("option", script_words({{name, value}}));

    std::string inputs;
    for (const Fact& fact : summary.facts) {
        if (fact.topic == Fact::Topic::option && !header.options.contains(fact.name))
            print_row("option", script_words({{fact.name, fact.value}}) + " (default)");
        if (fact.topic == Fact::Topic::asset)
            print_row("asset", fmt::format("{} (hash {})", fact.name, fact.value));
        if (fact.topic == Fact::Topic::embedded_file)
            print_row("embedded", fmt::format("{} ({} bytes)", fact.name, fact.value));
        if (fact.topic == Fact::Topic::caveat) print_row("caveat", fact.name);
        if (fact.topic == Fact::Topic::input_field)
            inputs.append(inputs.empty() ? "" : ", ").append(fact.name);
    }
    if (!inputs.empty()) print_row("inputs", inputs);
    for (const auto& [tick, name] : summary.bookmarks)
        print_row("bookmark", fmt::format("{} at tick {}", quote(name), tick));
    for (const BrokenInvariant& broken : summary.broken) print_row("broken", describe(broken));
}

struct DiffArguments {
    std::filesystem::path first, second;
    std::vector<std::string> ignore;
};

int run_diff(const Invocation& invocation, const DiffArguments& arguments) {
    Verdict verdict{.reel = arguments.second.string()};
    try {
        ReelReader first(arguments.first), second(arguments.second);
        Progress progress;
        const auto on_progress = [&](TickNumber tick) {
            progress.update([&] { return fmt::format("comparing: tick {}", tick); });
        };
        compare(first, second,
                {.mode = CompareSettings::Mode::two_reels,
                 .ignore = arguments.ignore,
                 .on_progress = on_progress},
                verdict);
    } catch (const Error& error) {
        if (!invocation.json) throw;
        verdict.fail(error.what());
    }
    if (invocation.json)
        print_json(verdict);
    else
        print_verdict(verdict);
    return static_cast<int>(verdict.status);
}

int run_info(const Invocation& invocation, const std::filesystem::path& reel) {
    const Summary summary(reel);
    if (invocation.json)
        print_json(summary);
    else
        print_summary(summary);
    return summary.ending.cause == Ending::Cause::damaged ? 2 : 0;
}

} // namespace

Command diff_command() {
    const auto given = std::make_shared<DiffArguments>();
    return {"diff",
            "Compare two reels",
            "old.reel new.reel",
            false,
            {required(path_flag("A", "REEL", given->first, "The expected reel")),
             required(path_flag("B", "REEL", given->second, "The actual reel")), ignore_flag(given->ignore)},
            run_with(run_diff, given)};
}

Command info_command() {
    const auto reel = std::make_shared<std::filesystem::path>();
    return {"info",
            "Describe a reel",
            "run.reel",
            false,
            {required(path_flag("FILE", "REEL", *reel, "The reel"))},
            run_with(run_info, reel)};
}

} // namespace tickreel
