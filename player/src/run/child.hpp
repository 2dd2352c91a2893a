#pragma once

// What a program after `--` needs round it.

#include <tickreel/recorder/request.hpp>

namespace tickreel {

/// The variables to set for it: no display if nobody plays, and the preload library if it may need that.
/// Throws `Error` for a program that the library cannot work in.
Options child_environment(const std::string& program, const Request& request);

/// What to tell the user of a program that has not begun a reel.
std::string why_nothing_is_recorded();

} // namespace tickreel
