#pragma once

// How explore and shrink show what they find.

#include "cli/command.hpp"
#include "hunt/shrinker.hpp"

namespace tickreel {

/// Such as "1 run" or "2 runs".
std::string counted(std::uint64_t count, std::string_view noun);
/// Such as "3 ticks and 2 inputs".
std::string size_text(const hunt::Play& play);

/// The failure, the reel as a script, and what to do next.
void print_finding(const Invocation& invocation, const ReplaySettings& settings,
                   const hunt::Finding& finding);
/// The members of a JSON object, without its braces.
std::string json_members(const hunt::Failure& failure);
std::string json_members(const hunt::Finding& finding);

} // namespace tickreel
