#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace tickreel {

/// A path as a message shows it.
std::string shown(const std::filesystem::path& path);

// These throw an `Error` that names the file and the cause.
std::ifstream open_to_read(const std::filesystem::path& path);
std::ofstream open_to_write(const std::filesystem::path& path, std::ios::openmode mode = std::ios::trunc);
void write_through(std::ofstream& file, std::string_view bytes, const std::filesystem::path& path);
std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Waits until what has been written to the file, and its name, would survive a power cut.
void sync_to_disk(const std::filesystem::path& path);

} // namespace tickreel
