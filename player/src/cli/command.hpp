#pragma once

// A command is plain data, so that only one file need compile the argument parser.

#include "run/runner.hpp"
#include <tickreel/player/replay.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {

/// What every command is given.
struct Invocation {
    const Program& program;
    std::string program_name;
    std::vector<std::string> child_command; ///< What came after `--`.
    bool json = false;
};

struct Flag {
    enum class Count { optional, required, any, one_or_more };

    std::string names;      ///< Such as `-o,--output`. Without dashes, it is an argument by position.
    std::string value_name; ///< Empty for a switch.
    std::string help;
    std::function<void(const std::string&)> take; ///< Throws `Error` for a bad value.
    Count count = Count::optional;
};

struct Command {
    std::string name, purpose, example;
    bool runs_game = false;
    std::vector<Flag> flags;
    /// Returns the exit status, or throws an `Error` for status 2.
    std::function<int(const Invocation&)> run;

    void add(std::vector<Flag> more) { flags.insert(flags.end(), more.begin(), more.end()); }
};

/// A `run` that keeps alive the arguments that the flags fill in.
template <class Arguments>
auto run_with(int (*run)(const Invocation&, const Arguments&), const std::shared_ptr<Arguments>& arguments) {
    return [run, arguments](const Invocation& invocation) { return run(invocation, *arguments); };
}

/// The parser's own would read 010 as octal and wrap -1 round.
template <class T> T number_from(std::string_view text) {
    T number = 0;
    scalar_of(number).assign(text);
    return number;
}

template <class Parsed, class T>
Flag number_flag(std::string names, std::string value_name, T& target, std::string help) {
    return {std::move(names), std::move(value_name), std::move(help),
            [&target](const std::string& text) { target = number_from<Parsed>(text); }};
}

Flag switch_flag(std::string names, bool& target, std::string help);
Flag path_flag(std::string names, std::string value_name, std::filesystem::path& target, std::string help);
Flag required(Flag flag);

/// `--set`, `--unset`, `--assets` and `--timeout`.
std::vector<Flag> game_flags(ReplaySettings& settings);
Flag ignore_flag(std::vector<std::string>& patterns);
/// Zero stands for one job a core.
Flag jobs_flag(std::size_t& jobs);
std::size_t job_count(std::size_t jobs);

struct Shard {
    std::size_t number = 1, count = 1;
};
Flag shard_flag(Shard& shard);

Command record_command();
Command verify_command();
Command accept_command();
Command diff_command();
Command info_command();
Command dump_command();
Command explore_command();
Command shrink_command();
Command audit_command();

} // namespace tickreel
