#pragma once

// The library that `audit` preloads into a game. It stands in for the heap, the clocks and the sources of
// randomness, so that each can be held fixed or changed alone. It may not allocate, nor need libstdc++.

#include "variants.hpp"
#include <cstdint>
#include <dlfcn.h>

#define SHIM_EXPORT extern "C" [[gnu::visibility("default")]]

/// The function that this one hides.
#define SHIM_HIDDEN(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace tickreel::shim {

Variants variants();

/// Only the main thread is held: the order in which others come is up to the scheduler.
bool held();

/// Whether `new` reaches this library. A game may bring an allocator of its own.
bool holds_heap();

void settle_clock(std::int64_t tick);
void settle_random(std::int64_t tick);
void settle_stack();

/// SplitMix64.
inline std::uint64_t next_random(std::uint64_t& state) {
    std::uint64_t bits = state += 0x9E3779B97F4A7C15;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

} // namespace tickreel::shim
