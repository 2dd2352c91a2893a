#pragma once

#include <array>
#include <string_view>
#include <tickreel/state/kind.hpp>

namespace tickreel {

constexpr std::string_view kind_name(Kind kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"bool",   "int8",   "int16",    "int32",          "int64",  "uint8",  "uint16",
         "uint32", "uint64", "float",    "double",         "string", "list",   "set",
         "map",    "list",   "optional", "shared pointer", "list",   "struct", "array"});
    return names.at(static_cast<std::size_t>(kind));
}

} // namespace tickreel
