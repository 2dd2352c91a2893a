#pragma once

#include <tickreel/player/replay.hpp>

namespace tickreel {

inline constexpr std::string_view behaviour_changed =
    "the game's behaviour changed: a second replay differs in just the same way";
inline constexpr std::string_view not_deterministic =
    "the game is not deterministic: a second replay came out otherwise. Audit it";

/// Replays a golden that has failed once more, and adds one of these to the verdict's notes.
void diagnose(const Program& program, const std::vector<std::string>& command, const ReplaySettings& settings,
              Verdict& verdict);

} // namespace tickreel
