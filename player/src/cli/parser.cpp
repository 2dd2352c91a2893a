#include "cli/parser.hpp"
#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace tickreel {
namespace {

void add_flag(CLI::App& app, const Flag& flag) {
    const auto take_all = [&flag](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) flag.take(value);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", flag.names.substr(flag.names.find(',') + 1), error.what()));
        }
        return true;
    };
    if (flag.value_name.empty()) {
        app.add_flag_callback(flag.names, [&flag] { flag.take("true"); }, flag.help);
        return;
    }
    CLI::Option& option = *app.add_option(flag.names, take_all, flag.help);
    option.type_name(flag.names.starts_with('-') ? flag.value_name : "");
    option.required(flag.count == Flag::Count::required || flag.count == Flag::Count::one_or_more);
    if (flag.count == Flag::Count::one_or_more) option.expected(1, -1)->allow_extra_args();
    if (flag.count >= Flag::Count::any) option.take_all();
}

void add_json(CLI::App& app, Invocation& invocation) {
    app.add_flag_callback(
        "--json", [&invocation] { invocation.json = true; }, "Print the result as one JSON object");
}

} // namespace

const Command* parse_arguments(std::span<const Command> commands, Invocation& invocation, int argc,
                               char** argv) {
    CLI::App app("Records a game, replays it, and says where a replay differs.", invocation.program_name);
    app.set_version_flag("--version", "tickreel " TICKREEL_VERSION);
    app.footer("Exit status: 0 same or clean, 1 differs or the game is at fault, 2 trouble.");
    app.require_subcommand(0, 1);
    add_json(app, invocation);

    const Command* chosen = nullptr;
    for (const Command& command : commands) {
        CLI::App& part = *app.add_subcommand(command.name, command.purpose);
        for (const Flag& flag : command.flags) add_flag(part, flag);
        add_json(part, invocation);
        part.footer(
            fmt::format("{}Example: {} {} {}",
                        command.runs_game ? "End with `-- CMD...` to run another program's game.\n" : "",
                        invocation.program_name, command.name, command.example));
        part.preparse_callback([&chosen, &command](std::size_t /*arguments*/) { chosen = &command; });
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request_for_help) {
        app.exit(request_for_help);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        throw Error(fmt::format("{}; see {} {}--help", error.what(), invocation.program_name,
                                chosen != nullptr ? chosen->name + ' ' : ""));
    }
    if (chosen == nullptr) {
        fmt::print(stderr, "{}", app.help());
        throw Error("name a command");
    }
    if (!chosen->runs_game && !invocation.child_command.empty())
        throw Error(fmt::format("{} runs no game, so it takes no `-- CMD`", chosen->name));
    return chosen;
}

} // namespace tickreel
