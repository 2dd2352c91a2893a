#pragma once

#include "run/pool.hpp"
#include <tickreel/player/replay.hpp>

namespace tickreel {

/// Applies `--unset`, then `--set`.
void apply_options(const ReplaySettings& settings, Options& options);

/// The request that replays a reel's own inputs.
Request replay_request(const std::filesystem::path& reel, const Header& header,
                       const ReplaySettings& settings);

/// Throws if the game no longer reads an input or option of the reel's. A hunt would pass over those.
void require_fit(const std::filesystem::path& reel, const Runner& runner, const ReplaySettings& settings);

void verify(Job& job, const Runner& runner, const ReplaySettings& settings);

/// Records the golden anew from its own inputs, and replaces it if that is sound and changes anything.
void accept(Job& job, const Runner& runner, const ReplaySettings& settings);

/// Replays in this process, and stops a debugger just before the step that yields the tick.
void replay_to_breakpoint(const Program& program, const std::filesystem::path& golden,
                          const ReplaySettings& settings, TickNumber tick);

} // namespace tickreel
