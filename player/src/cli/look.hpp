#pragma once

#include "cli/command.hpp"
#include <tickreel/player/cli.hpp>

namespace tickreel {

/// `graphics` is null in a program that is built without a window.
Command view_command(const view::Graphics* graphics);
Command export_command(const view::Graphics* graphics);

} // namespace tickreel
