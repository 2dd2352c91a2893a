#pragma once

#include <tickreel/recorder/inputs.hpp>

namespace tickreel {

/// Plays any game from its Input alone: it holds each field for a while, then gives it another value.
/// An eager one soon shows what the fields can take: it holds them briefly, and favours the ends of ranges.
std::unique_ptr<InputSource> bot_inputs(const HeldInput& held, std::uint64_t seed, bool eager);

} // namespace tickreel
