#include "cli/parser.hpp"
#include "listing.hpp"
#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace tickreel {
namespace {

/// CLI11 would take a path such as `[a,b]` for a list. A NUL at its end, which no argument has, stops that.
std::vector<std::string> reversed_words(std::span<char*> arguments) {
    std::vector<std::string> words(arguments.rbegin(), arguments.rend());
    for (std::string& word : words)
        if (word.starts_with('[') && word.ends_with(']')) word += '\0';
    return words;
}

void add_flag(CLI::App& app, const Flag& flag) {
    const auto take_all = [&flag](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) flag.take(value.substr(0, value.find('\0')));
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

std::string help_footer(const Command& command, const Invocation& invocation) {
    const auto& games = invocation.program.games;
    const bool names_game = games.size() > 1 && std::ranges::count(command.flags, "GAME", &Flag::names) != 0;
    return fmt::format("{}Example: {} {} {}{}{}\n",
                       command.runs_game ? "End with `-- CMD...` to run another program's game.\n" : "",
                       invocation.program_name, command.name,
                       names_game ? fmt::format("{} ", games.front().name) : "", command.example,
                       command.runs_game && games.empty() ? " -- ./game" : "");
}

/// Left to the parser, a slip here would be blamed on the words after it.
void require_known_command(std::span<const Command> commands, const Invocation& invocation,
                           std::span<char*> words) {
    const auto word =
        std::ranges::find_if(words, [](std::string_view text) { return !text.starts_with('-'); });
    if (word == words.end() || std::ranges::count(commands, *word, &Command::name) != 0) return;
    std::vector<std::string_view> names{"--help", "--version"};
    for (const Command& command : commands) names.push_back(command.name);
    const std::string suggestion = did_you_mean(*word, names);
    throw Error(fmt::format("there is no command {}{}", quote(*word),
                            suggestion.empty() ? fmt::format("; see {} --help", invocation.program_name)
                                               : suggestion));
}

/// A slip in a flag comes first, since it may be why something else is missing.
std::string complaint(const CLI::App& app, const CLI::ParseError& error, const std::string& see_help) {
    const std::vector<std::string> left = app.remaining();
    const auto unknown =
        std::ranges::find_if(left, [](const std::string& word) { return word.starts_with('-'); });
    if (unknown == left.end()) return error.what() + see_help;
    std::vector<std::string> flags;
    for (const CLI::Option* option : app.get_options())
        for (const std::string& name : option->get_lnames()) flags.push_back("--" + name);
    const std::string flag = unknown->substr(0, unknown->find('='));
    const std::string suggestion = did_you_mean(flag, {flags.begin(), flags.end()});
    return fmt::format("{} has no flag {}{}", app.get_name(), quote(flag),
                       suggestion.empty() ? see_help : suggestion);
}

} // namespace

const Command* parse_arguments(std::span<const Command> commands, Invocation& invocation, int argc,
                               char** argv) {
    require_known_command(commands, invocation, {argv + 1, argv + argc});
    CLI::App app("Records a game, replays it, and says where a replay differs.", invocation.program_name);
    app.set_version_flag("--version", "tickreel " TICKREEL_VERSION);
    app.footer("Each command has its own --help.\nExit status: 0 same or clean, 1 differs or the game is at "
               "fault, 2 trouble.\n");
#if CLI11_VERSION_MAJOR * 100 + CLI11_VERSION_MINOR >= 205
    app.get_formatter()->footer_paragraph_width(1000); // An example that is wrapped cannot be pasted.
#endif
    app.require_subcommand(0, 1);
    add_json(app, invocation);

    const Command* chosen = nullptr;
    for (const Command& command : commands) {
        CLI::App& part = *app.add_subcommand(command.name, command.purpose);
        for (const Flag& flag : command.flags) add_flag(part, flag);
        add_json(part, invocation);
        part.footer(help_footer(command, invocation));
        part.preparse_callback([&chosen, &command](std::size_t /*arguments*/) { chosen = &command; });
    }

    try {
        app.parse(reversed_words({argv + 1, argv + argc}));
    } catch (const CLI::Success& request_for_help) {
        app.exit(request_for_help);
        return nullptr;
    } catch (const CLI::ParseError& error) {
        const std::string see_help = fmt::format("; see {} {}--help", invocation.program_name,
                                                 chosen != nullptr ? chosen->name + ' ' : "");
        throw Error(
            complaint(chosen != nullptr && app.remaining().empty() ? *app.get_subcommand(chosen->name) : app,
                      error, see_help));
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
