#include "cli/command.hpp"
#include <fmt/format.h>
#include <thread>

namespace tickreel {
namespace {

Flag list_flag(std::string names, std::string value_name, std::vector<std::string>& target,
               std::string help) {
    return {std::move(names), std::move(value_name), std::move(help),
            [&target](const std::string& text) { target.push_back(text); }, Flag::Count::any};
}

} // namespace

Flag switch_flag(std::string names, bool& target, std::string help) {
    return {std::move(names), {}, std::move(help), [&target](const std::string& /*text*/) { target = true; }};
}

Flag path_flag(std::string names, std::string value_name, std::filesystem::path& target, std::string help) {
    return {std::move(names), std::move(value_name), std::move(help), [&target](const std::string& text) {
                if (text.empty()) throw Error("the path is empty");
                target = text;
            }};
}

Flag required(Flag flag) {
    flag.count = Flag::Count::required;
    return flag;
}

std::vector<Flag> game_flags(ReplaySettings& settings) {
    const auto set = [&settings](const std::string& text) {
        const std::size_t equals = text.find('=');
        if (equals == 0 || equals == std::string::npos) throw Error(quote(text) + " is not KEY=VALUE");
        settings.set[text.substr(0, equals)] = text.substr(equals + 1);
    };
    const auto timeout = [&settings](const std::string& text) {
        settings.timeout = number_from<double>(text);
        if (!(settings.timeout >= 0)) throw Error(quote(text) + " is not 0 or more seconds");
    };
    return {{"--set", "KEY=VALUE", "Give the game an option", set, Flag::Count::any},
            list_flag("--unset", "KEY", settings.unset, "Drop an option that the reel has"),
            path_flag("--assets", "DIR", settings.assets, "Where the game's assets are (default: here)"),
            {"--timeout", "SECONDS",
             fmt::format("A tick that takes longer has hung (default: {}; 0 for never)", default_timeout),
             timeout}};
}

Flag ignore_flag(std::vector<std::string>& patterns) {
    return list_flag("--ignore", "PATTERN", patterns,
                     "Leave out fields such as 'enemies[*].timer' or 'events.contact'");
}

Flag jobs_flag(std::size_t& jobs) {
    return number_flag<std::uint16_t>("-j,--jobs", "N", jobs, "Runs at a time (default: one for each core)");
}

std::size_t job_count(std::size_t jobs) {
    return jobs != 0 ? jobs : std::max(std::thread::hardware_concurrency(), 1U);
}

Flag shard_flag(Shard& shard) {
    return {"--shard", "I/N", "Do only the I-th of N shares of the work, from 1/N",
            [&shard](const std::string& text) {
                const std::size_t slash = text.find('/');
                if (slash != std::string::npos)
                    shard = {number_from<std::uint16_t>(text.substr(0, slash)),
                             number_from<std::uint16_t>(text.substr(slash + 1))};
                if (slash == std::string::npos || shard.number == 0 || shard.number > shard.count)
                    throw Error(quote(text) + " is not I/N, from 1/N to N/N");
            }};
}

} // namespace tickreel
