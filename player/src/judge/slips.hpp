#pragma once

// Notes on flags that may be mistyped. They are no errors: one command serves many reels, and a name that one
// lacks may be another's.

#include <tickreel/player/replay.hpp>

namespace tickreel {

/// For each pattern that has left nothing out, and is close to a field that differs.
void note_ignore_slips(const std::vector<std::string>& idle_patterns, Verdict& verdict);

/// For each option that is not the reel's, and is close to one that is.
void note_unset_slips(const ReplaySettings& settings, const Header& header, Verdict& verdict);

} // namespace tickreel
