#pragma once

#include <cstddef>
#include <cstdint>

/// libFuzzer's entry point. The first byte chooses the reader.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
