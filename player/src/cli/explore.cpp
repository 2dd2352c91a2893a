#include "cli/findings.hpp"
#include "cli/json.hpp"
#include "cli/paths.hpp"
#include "cli/progress.hpp"
#include "hunt/explorer.hpp"
#include "judge/verify.hpp"
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tickreel/files.hpp>

namespace tickreel {
namespace {

namespace fs = std::filesystem;
using namespace hunt;

constexpr double default_seconds = 10;

struct ExploreArguments {
    std::string game;
    fs::path folder;
    std::vector<fs::path> starts;
    std::uint64_t seed = 1;
    ExploreSettings search;
    Shard shard;
    ReplaySettings settings;
};

/// Reels of other games are passed over, so that a folder of goldens can be given whole.
std::vector<Play> read_starts(const Runner& runner, const ExploreArguments& arguments, std::string game) {
    std::vector<Play> starts;
    for (const fs::path& path : arguments.starts) {
        const std::size_t before = starts.size();
        for (const fs::path& reel : reels_under(path)) {
            if (fs::is_directory(reel)) break;
            Play play = read_play(reel);
            if (game.empty()) game = play.header.game;
            apply_options(arguments.settings, play.header.options);
            if (play.header.game != game) continue;
            require_fit(reel, runner, arguments.settings);
            starts.push_back(std::move(play));
        }
        if (starts.size() == before)
            throw Error(fmt::format("--from: {} has no reel{}", shown(path),
                                    game.empty() ? "" : " of " + quote(game)));
    }
    return starts;
}

ExploreSettings settings_of(const Runner& runner, const ExploreArguments& arguments) {
    ExploreSettings settings = arguments.search;
    settings.jobs = job_count(settings.jobs);
    if (!settings.runs && !settings.seconds) settings.seconds = default_seconds;
    const auto [shard, shards] = arguments.shard;
    if (settings.runs) settings.runs = *settings.runs / shards + (shard <= *settings.runs % shards ? 1 : 0);

    Territory& territory = settings.territory;
    std::string game = arguments.game;
    if (!runner.is_child() &&
        (!game.empty() || arguments.starts.empty() || runner.program().games.size() == 1))
        game = runner.program().find(game).name;
    territory.starts = read_starts(runner, arguments, game);
    territory.header = territory.starts.empty() ? Header{game} : territory.starts.front().header;
    territory.header.seed = arguments.seed + shard - 1;
    territory.seed_step = shards;
    apply_options(arguments.settings, territory.header.options);
    return settings;
}

/// Such as `no-area-is-sealed-off` or `crash-sigsegv`.
std::string file_stem(const Failure& failure) {
    constexpr std::size_t longest = 60;
    if (failure.type == Failure::Type::hang) return "hang";
    std::string stem = failure.type == Failure::Type::crash ? "crash-" : "";
    for (const char c : failure.name.substr(0, longest)) {
        if (std::isalnum(static_cast<unsigned char>(c)) != 0)
            stem += static_cast<char>(std::tolower(c));
        else if (!stem.empty() && !stem.ends_with('-'))
            stem += '-';
    }
    if (stem.ends_with('-')) stem.pop_back();
    return stem.empty() ? "invariant" : stem;
}

/// A file that is there stays: the reel takes the next free number, unless it is the very same.
fs::path file_away(const Finding& finding, const fs::path& folder) {
    const std::string stem = file_stem(finding.failure), bytes = read_file(finding.reel);
    for (int number = 1;; ++number) {
        fs::path path = folder / (number == 1 ? stem + ".reel" : fmt::format("{}-{}.reel", stem, number));
        if (!fs::exists(fs::symlink_status(path))) copy_over(finding.reel, path);
        if (fs::is_regular_file(path) && read_file(path) == bytes) return path;
    }
}

std::string tally(const Exploration& so_far) {
    return fmt::format("{}, {}, {}, {} found", counted(so_far.runs, "run"), counted(so_far.ticks, "tick"),
                       counted(so_far.states, "state"), so_far.findings.size());
}

void print_json(const Exploration& result, std::uint64_t seed) {
    std::vector<std::string> findings, unconfirmed;
    findings.reserve(result.findings.size());
    unconfirmed.reserve(result.unconfirmed.size());
    for (const Finding& finding : result.findings) findings.push_back('{' + json_members(finding) + '}');
    for (const auto& [identity, failure] : result.unconfirmed)
        unconfirmed.push_back('{' + json_members(failure) + '}');
    fmt::print(
        R"({{"game": {}, "seed": {}, "runs": {}, "ticks": {}, "states": {}, "interrupted": {}, "findings": [{}], "unconfirmed": [{}]}})"
        "\n",
        json_text(result.game), seed, result.runs, result.ticks, result.states, result.interrupted,
        fmt::join(findings, ", "), fmt::join(unconfirmed, ", "));
}

int run_explore(const Invocation& invocation, const ExploreArguments& arguments) {
    const Runner runner(invocation.program, invocation.child_command, arguments.settings.timeout);
    const ExploreSettings settings = settings_of(runner, arguments);
    make_folder(arguments.folder);

    Progress line;
    const auto progress = [&](const Exploration& so_far, const Play* shrinking) {
        line.update([&] {
            return shrinking != nullptr ? "shrinking: down to " + size_text(*shrinking)
                                        : "exploring: " + tally(so_far);
        });
    };
    const auto found = [&](Finding& finding) {
        finding.reel = file_away(finding, arguments.folder);
        line.clear();
        if (!invocation.json) print_finding(invocation, arguments.settings, finding);
    };
    const Exploration result = explore({runner, arguments.settings.assets}, settings, {progress, found});
    line.clear();

    if (invocation.json) {
        print_json(result, arguments.seed);
    } else {
        for (const auto& [identity, failure] : result.unconfirmed)
            fmt::print(
                "note: {}, but not in a replay: the game may not be deterministic, which audit looks into\n",
                failure.text());
        fmt::print("explored {}: {} in {:.1f} s\n", printable(result.game), tally(result), result.seconds);
    }
    if (result.interrupted && result.findings.empty()) throw Interrupted();
    return result.findings.empty() ? 0 : 1;
}

/// A limit of nothing would pass any game.
template <class Parsed, class T> Flag limit_flag(std::string names, T& target, std::string help) {
    return {std::move(names), "N", std::move(help), [&target](const std::string& text) {
                const auto limit = number_from<Parsed>(text);
                if (!(limit > 0)) throw Error(quote(text) + " is not more than 0");
                target = limit;
            }};
}

} // namespace

Command explore_command() {
    const auto given = std::make_shared<ExploreArguments>();
    ExploreSettings& search = given->search;
    Command command{
        "explore",
        "Search for inputs that break an invariant, crash or hang",
        "-o found --seconds 60",
        true,
        {
            {"GAME", "NAME", "Needed if the program has several",
             [given](const std::string& name) { given->game = name; }},
            required(path_flag("-o,--output", "DIR", given->folder,
                               "Takes a shrunk reel for each distinct failure")),
            number_flag<std::uint64_t>("--seed", "N", given->seed,
                                       "The search's seed, and the game's first (default: 1)"),
            limit_flag<std::uint64_t>("--runs", search.runs,
                                      "Stop after so many runs, which makes the search repeatable"),
            limit_flag<double>(
                "--seconds", search.seconds,
                fmt::format("Stop after so long (default: {} without --runs)", default_seconds)),
            limit_flag<std::uint32_t>(
                "--ticks", search.territory.ticks,
                fmt::format("The most ticks in a run (default: {})", search.territory.ticks)),
            switch_flag("--first", search.stop_at_first, "Stop at the first failure"),
            {"--from", "PATH", "Also go on from this reel, or from those in this folder",
             [given](const std::string& path) { given->starts.emplace_back(path); }, Flag::Count::any},
            jobs_flag(search.jobs),
            shard_flag(given->shard),
        },
        run_with(run_explore, given)};
    command.add(game_flags(given->settings));
    return command;
}

} // namespace tickreel
