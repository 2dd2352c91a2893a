#pragma once

// The files that commands are given.

#include <filesystem>
#include <vector>

namespace tickreel {

/// Of the reels that a report writes, which are no goldens.
inline constexpr std::string_view actual_reel_suffix = ".actual.reel";

/// A folder without reels stands for itself, and so becomes an error of its own.
std::vector<std::filesystem::path> reels_under(const std::filesystem::path& path);

/// Throws if it cannot be written to, which is better known now than later.
void make_folder(const std::filesystem::path& folder);

/// Throws unless there is no such file, or `force` allows it to be replaced.
void require_free(const std::filesystem::path& output, bool force);

} // namespace tickreel
