#pragma once

#include "cli/command.hpp"
#include <span>

namespace tickreel {

/// Gives the flags their values and returns the command to run, or null if help has been printed instead.
const Command* parse_arguments(std::span<const Command> commands, Invocation& invocation, int argc,
                               char** argv);

} // namespace tickreel
