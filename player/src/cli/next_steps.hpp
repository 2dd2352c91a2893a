#pragma once

// The commands that a failure points to.

#include "cli/command.hpp"
#include "report/html.hpp"

namespace tickreel {

/// This program's command line for `words`, with the flags and the `-- CMD` that lead it to the same game.
std::vector<std::string> command_for(const Invocation& invocation, const ReplaySettings& settings,
                                     std::vector<std::string> words);

/// A path that no parser takes for a flag.
std::string as_argument(const std::filesystem::path& path);

view::NextStep look_step(const Invocation& invocation, const ReplaySettings& settings,
                         const view::Reels& reels, TickNumber tick);
std::vector<view::NextStep> next_steps(const Invocation& invocation, const ReplaySettings& settings,
                                       const Verdict& verdict);

} // namespace tickreel
