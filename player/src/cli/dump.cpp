#include "cli/command.hpp"
#include "cli/json.hpp"
#include "judge/compare.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/text.hpp>

namespace tickreel {
namespace {

struct DumpArguments {
    std::filesystem::path reel;
    std::optional<TickNumber> tick;
    bool inputs = false, events = false;
};

void print_events(const Frame& frame, std::string_view prefix) {
    if (frame.events == nullptr) return;
    const Tree tree(*frame.events);
    const Items events = tree.roots();
    for (std::size_t i = 0; i < events.size(); ++i) fmt::print("{} {}\n", prefix, to_text(events[i]));
}

void print_whole_tick(const Frame& frame) {
    fmt::print("tick {}\n", frame.tick);
    if (!frame.input.changes.empty()) fmt::print("  input {}\n", script_words(frame.input.changes));
    for (const auto& [name, fields] : frame.input.events)
        fmt::print("  input !{} {}\n", printable(name), script_words(fields));
    print_events(frame, "  event");
    for (const Breach& breach : frame.broken)
        fmt::print("  {}\n", describe({breach.invariant, frame.tick, breach.entities}));
    if (frame.state == nullptr) {
        fmt::print("  no state was saved\n");
        return;
    }
    std::string lines;
    for_each_leaf(Tree(*frame.state).root(), [&](std::string_view path, std::string_view text) {
        lines.append("  ").append(path).append(" = ").append(text) += '\n';
        if (lines.size() > 1 << 16) fmt::print("{}", std::exchange(lines, {}));
    });
    fmt::print("{}", lines);
}

class Dump {
public:
    Dump(const DumpArguments& arguments, bool json)
        : json_(json), is_script_(arguments.inputs && !arguments.tick) {
        const bool all = !arguments.inputs && !arguments.events;
        has_setup_ = is_script_ || (all && !arguments.tick);
        parts_ = {.inputs = all || arguments.inputs, .state = all, .events = all || arguments.events};
    }

    [[nodiscard]] ReelReader::Depth depth() const {
        using Depth = ReelReader::Depth;
        return parts_.state ? Depth::states : parts_.events ? Depth::events : Depth::inputs;
    }

    void begin(const Header& header) const {
        if (json_)
            fmt::print(R"({{"game": {}, "seed": {}, "ticks": [)", json_text(header.game), header.seed);
        else if (has_setup_)
            fmt::print("# {}\n{}", printable(header.game), script_lines(header));
    }

    void print(const Frame& frame) {
        if (json_) {
            fmt::print("{}\n{}", last_tick < 0 ? "" : ",", json_text(frame, parts_));
        } else if (parts_.state) {
            print_whole_tick(frame);
        } else {
            if (parts_.inputs) fmt::print("{}", script_lines(frame.tick, frame.input));
            // Among inputs, events are comments, so that it is still a script.
            if (parts_.events)
                print_events(frame, fmt::format("{}{}", parts_.inputs ? "# " : "", frame.tick));
        }
        last_tick = frame.tick;
    }

    void end(std::string_view error) const {
        if (json_)
            fmt::print("\n]{}}}\n", error.empty() ? "" : R"(, "error": )" + json_text(error));
        else if (is_script_)
            fmt::print("@ticks {}\n", std::max<TickNumber>(last_tick, 0));
    }

    TickNumber last_tick = -1;

private:
    bool json_, is_script_, has_setup_ = false;
    DumpParts parts_{};
};

int run_dump(const Invocation& invocation, const DumpArguments& arguments) {
    Dump dump(arguments, invocation.json);
    ReelReader reel(arguments.reel, dump.depth());
    const Frame* frame = arguments.tick ? reel.seek(*arguments.tick) : reel.next();
    if (arguments.tick && frame == nullptr) {
        const Summary summary(arguments.reel);
        throw Error(fmt::format("{} has no tick {}: {}", shown(arguments.reel), *arguments.tick,
                                summary.ending.complete() ? fmt::format("its last is {}", summary.ticks())
                                                          : summary.ending_text()));
    }

    std::string error;
    dump.begin(reel.header());
    try {
        for (; frame != nullptr; frame = arguments.tick ? nullptr : reel.next()) dump.print(*frame);
        if (reel.ending().cause == Ending::Cause::damaged)
            error = "the reel " + describe(reel.ending(), dump.last_tick);
    } catch (const Error& thrown) {
        error = thrown.what();
    }
    dump.end(error);
    if (error.empty()) return 0;
    std::fflush(stdout);
    fmt::print(stderr, "error: {}: {}\n", shown(arguments.reel), printable(error));
    return 2;
}

} // namespace

Command dump_command() {
    const auto given = std::make_shared<DumpArguments>();
    return {"dump",
            "Print a reel as text",
            "run.reel --tick 90",
            false,
            {
                required(path_flag("FILE", "REEL", given->reel, "The reel")),
                number_flag<std::uint32_t>("--tick", "N", given->tick, "Only this tick"),
                switch_flag("--inputs", given->inputs,
                            "Only the inputs, as a script that `record --script` reads"),
                switch_flag("--events", given->events, "Only the events"),
            },
            run_with(run_dump, given)};
}

} // namespace tickreel
