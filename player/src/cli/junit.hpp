#pragma once

#include <filesystem>
#include <span>
#include <tickreel/player/verdict.hpp>

namespace tickreel {

void write_junit(const std::filesystem::path& file, std::span<const Verdict> verdicts);

} // namespace tickreel
