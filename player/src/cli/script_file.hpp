#pragma once

#include <filesystem>

namespace tickreel {

/// Copies a script as UTF-8, so that one from a pipe can be read twice. `-` is stdin.
void copy_script(const std::filesystem::path& from, const std::filesystem::path& to);

} // namespace tickreel
