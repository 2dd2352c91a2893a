#pragma once

#include <string>
#include <tickreel/sim/level.hpp>

namespace tickreel {

/// The spawns in file order, not yet given their pools.
std::vector<Spawn> read_level_file(std::string_view text, std::string_view file);

[[noreturn]] void refuse_line(std::string_view file, std::int32_t line, const std::string& why);

} // namespace tickreel
