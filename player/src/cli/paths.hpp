#pragma once

// The files that commands are given.

#include <filesystem>
#include <vector>

namespace tickreel {

/// A folder without reels stands for itself, and so becomes an error of its own.
std::vector<std::filesystem::path> reels_under(const std::filesystem::path& path);

/// Throws unless there is no such file, or `force` allows it to be replaced.
void require_free(const std::filesystem::path& output, bool force);

} // namespace tickreel
