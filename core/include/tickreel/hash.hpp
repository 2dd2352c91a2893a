#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace tickreel {

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

} // namespace tickreel
