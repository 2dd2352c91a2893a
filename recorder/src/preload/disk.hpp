#pragma once

// What is really on the disk.

#include "preload/history.hpp"
#include <filesystem>
#include <set>
#include <sys/types.h>

namespace tickreel::preload {

/// True for a device, and for the kernel's own folders.
bool is_no_file(std::string_view path);

/// Of a path that is relative to the open `folder`.
std::filesystem::path absolute_path(int folder, const char* path);
/// With `process` in place of the constant that the game takes for its own id.
std::filesystem::path with_real_pid(const std::filesystem::path& path, pid_t process);

std::set<std::string> children_of(const std::filesystem::path& folder);
/// Its kind and size, without its content.
Original look_at(const std::filesystem::path& path);
/// Whether the user can neither change the file, nor make or remove one of its name.
bool is_locked(const std::filesystem::path& path);
std::optional<std::uint64_t> hash_file(const std::filesystem::path& path);

} // namespace tickreel::preload
