#pragma once

// Two crashes by one signal are told apart by where in the code they happened.

#include <string>
#include <string_view>

namespace tickreel::hunt {

/// Has this process and its forks print the site of a crash, and dump no core. Programs that it starts are
/// asked to do the same.
void print_crash_sites();
void print_crash_sites_if_asked();

/// Such as `game+0x1a2b`, or else the message of a failed assertion. Empty if the output has neither.
std::string crash_site_in(std::string_view output);

} // namespace tickreel::hunt
