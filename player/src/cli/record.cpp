#include "cli/command.hpp"
#include "cli/json.hpp"
#include "cli/paths.hpp"
#include "cli/progress.hpp"
#include "cli/script_file.hpp"
#include "cli/terminal.hpp"
#include "judge/verify.hpp"
#include "run/process.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/writer.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

namespace fs = std::filesystem;

struct RecordArguments {
    std::string game;
    fs::path output, script, from;
    std::optional<std::uint64_t> seed;
    std::optional<TickNumber> ticks, at;
    bool bot = false, no_scene = false, force = false;
    ReplaySettings settings;
};

void start_from(Request& request, const RecordArguments& arguments) {
    const Summary from(arguments.from);
    const TickNumber at = arguments.at.value_or(from.ticks());
    if (from.ending.cause == Ending::Cause::damaged && (!arguments.at || at > from.last_tick))
        throw Error(
            fmt::format("{}: {}; --at can take over before that", shown(arguments.from), from.ending_text()));
    if (at > from.ticks())
        throw Error(fmt::format("--at {} is past the end of {}, at tick {}", at, shown(arguments.from),
                                from.ticks()));
    if (!arguments.game.empty() && arguments.game != from.header.game)
        throw Error(fmt::format("{} is a reel of {}, not of {}", shown(arguments.from),
                                quote(from.header.game), quote(arguments.game)));
    request.header = from.header;
    request.replay = arguments.from;
    request.replay_until = at;
}

void use_script(Request& request, const RecordArguments& arguments, const Scratch& scratch) {
    request.driver = Request::Driver::script;
    request.script = scratch / "script";
    request.script_name = arguments.script == "-" ? "stdin" : arguments.script.string();
    copy_script(arguments.script, request.script);

    std::ifstream text = open_to_read(request.script);
    const ScriptSetup script = scan_script(text, request.script_name);
    if (!arguments.ticks && !script.ticks && script.last_line_tick == 0)
        throw Error(fmt::format("{} has no input lines: give @ticks or --ticks to record without any",
                                printable(request.script_name)));
    request.header.seed = script.seed.value_or(request.header.seed);
    for (const auto& [name, value] : script.options) request.header.options[name] = value;
    request.last_tick = script.ticks.value_or(script.last_line_tick);
}

/// Flags override the script, which overrides the reel that is taken over.
Request make_request(const RecordArguments& arguments, const Scratch& scratch) {
    constexpr TickNumber bot_ticks = 3600;
    if (arguments.bot && !arguments.script.empty()) throw Error("give --script or --bot, not both");
    if (arguments.at && arguments.from.empty()) throw Error("--at needs --from, the reel to take over");
    Request request{.header = {.game = arguments.game},
                    .assets = arguments.settings.assets,
                    .driver = Request::Driver::person};
    if (!arguments.from.empty()) start_from(request, arguments);
    if (!arguments.script.empty()) use_script(request, arguments, scratch);
    if (arguments.bot) {
        request.driver = Request::Driver::bot;
        request.last_tick = request.replay_until.value_or(0) + bot_ticks;
    }
    if (arguments.ticks) request.last_tick = arguments.ticks;
    if (request.last_tick && request.last_tick < request.replay_until)
        throw Error(fmt::format(
            "the recording would stop at tick {}, before it takes over at tick {}: ticks count from "
            "the start of the reel",
            *request.last_tick, *request.replay_until));
    request.header.seed = arguments.seed.value_or(request.header.seed);
    request.header.with_scene = !arguments.no_scene;
    apply_options(arguments.settings, request.header.options);
    return request;
}

std::string progress_text(const Request& request) {
    const std::optional<TickNumber> tick = tick_written(request.output);
    return tick ? fmt::format("recording: tick {} of {}", *tick, request.last_tick.value())
                : "recording: the game is starting";
}

void record(const Runner& runner, const Request& request, const Scratch& scratch) {
    const bool played = request.driver == Request::Driver::person;
    Progress progress;
    try {
        runner.record(request, scratch, [&] {
            if (!played) progress.update([&] { return progress_text(request); });
        });
    } catch (const Error& error) {
        // Such a game may give up before tickreel's part of it can say why.
        const bool no_display =
            std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr;
        if (!played || !runner.is_child() || !no_display || fs::exists(request.output)) throw;
        throw Error(fmt::format("{}. There is no display to play on: give --script or --bot", error.what()));
    }
}

/// After an error, only what a person has played is kept, or what fitted on the disk. Returns whether there
/// is any.
bool salvage(const Request& request, const Error& error, const Scratch& scratch) {
    try {
        if (fs::exists(scratch / stopped_marker) && Summary(request.output).ticks() > 0) return true;
        if (request.driver == Request::Driver::person &&
            Summary(request.output).ticks() >
                request.replay_until.value_or(0) + 1) { // One is the error's own.
            if (fs::exists(journal_path(request.output)))
                fold_journal(request.output, {Ending::Cause::crashed, error.what()});
            return true;
        }
    } catch (const Error&) {
        if (fs::exists(journal_path(request.output))) return true; // On a full disk it stays as it is.
    }
    std::error_code never_written;
    fs::remove(request.output, never_written);
    fs::remove(journal_path(request.output), never_written);
    return false;
}

int run_record(const Invocation& invocation, const RecordArguments& arguments) {
    const fs::path& output = arguments.output;
    const bool replacing = fs::exists(fs::symlink_status(output));
    require_free(output, arguments.force);

    const Scratch scratch;
    Request request = make_request(arguments, scratch);
    request.output =
        replacing ? sibling_of(output) : output; // The old file stays until the new one is whole.
    try {
        record({invocation.program, invocation.child_command, arguments.settings.timeout}, request, scratch);
    } catch (const Error& error) {
        if (!salvage(request, error, scratch)) throw;
        throw Error(fmt::format("{}. What was played is in {}", error.what(), shown(request.output)));
    }
    if (replacing && Interrupts::pending() && request.driver != Request::Driver::person)
        throw Error(fmt::format("interrupted: {} is as it was, and the part recorded is in {}", shown(output),
                                shown(request.output)));

    const Summary summary(request.output);
    const TickNumber take_over = request.replay_until.value_or(0);
    const bool is_stump = summary.ticks() < take_over || (summary.ticks() == 0 && !summary.ending.complete());
    if (replacing && !is_stump) {
        replace_file(std::exchange(request.output, output), output);
        fs::remove(journal_path(output));
    }
    if (summary.ticks() < take_over)
        fmt::print(stderr, "The game stopped at tick {}, before the take-over at tick {}.\n", summary.ticks(),
                   take_over);
    if (replacing && is_stump) fmt::print(stderr, "{} is as it was.\n", shown(output));

    if (invocation.json) {
        print_json(summary);
    } else {
        fmt::print("recorded {}: {}, {}, {}\n", shown(request.output), printable(summary.header.game),
                   duration_text(summary.ticks(), summary.header), size_text(summary.bytes));
        for (const BrokenInvariant& broken : summary.broken) fmt::print("  {}\n", describe(broken));
        for (const Fact& fact : summary.facts)
            if (fact.topic == Fact::Topic::caveat) fmt::print("  note: {}\n", printable(fact.name));
        if (!summary.ending.complete()) fmt::print("  {}\n", printable(summary.ending_text()));
    }
    return summary.ending.complete() && !is_stump ? 0 : 1;
}

} // namespace

Command record_command() {
    const auto given = std::make_shared<RecordArguments>();
    Command command{
        "record",
        "Record a game: played in a window, by a script or by the bot",
        "--bot --seed 7 --ticks 600 -o run.reel",
        true,
        {
            {"GAME", "NAME", "Needed if the program has several",
             [given](const std::string& name) { given->game = name; }},
            required(path_flag("-o,--output", "FILE", given->output, "The reel to write")),
            switch_flag("-f,--force", given->force, "Replace the file if there is one"),
            number_flag<std::uint64_t>("--seed", "N", given->seed,
                                       "The game's and the bot's seed (default: 1)"),
            path_flag("--script", "FILE", given->script, "Take the inputs from a script; - for stdin"),
            switch_flag("--bot", given->bot, "Let the bot play, for 3600 ticks by default"),
            number_flag<std::uint32_t>("--ticks", "N", given->ticks, "Stop after this tick"),
            path_flag("--from", "REEL", given->from, "Replay this reel first, then take over"),
            number_flag<std::uint32_t>("--at", "TICK", given->at, "The last tick to replay (default: all)"),
            switch_flag("--no-scene", given->no_scene, "Leave out the scene, for a smaller reel"),
        },
        run_with(run_record, given)};
    command.add(game_flags(given->settings));
    return command;
}

} // namespace tickreel
