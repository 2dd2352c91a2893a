#pragma once

#include <tickreel/recorder/request.hpp>

namespace tickreel {

/// The request of a game that records by itself, to `wanted` or to a numbered file beside it.
Request playtest_request(const std::filesystem::path& wanted, std::uint64_t seed);

/// Starts a process that folds the reel's journal in if this one dies, so that there is one file to send.
void watch_over(const std::filesystem::path& reel);
/// For a recording that stops while the game lives on.
void dismiss_watcher();

} // namespace tickreel
