#pragma once

#include <tickreel/sim/fixed.hpp>

namespace tickreel {

// clang-format off
/// `in` starts gently and `out` ends gently. `back` and `elastic` overshoot.
enum class Ease : std::uint8_t {
    linear,
    quad_in,    quad_out,    quad_in_out,
    cubic_in,   cubic_out,   cubic_in_out,
    quart_in,   quart_out,   quart_in_out,
    quint_in,   quint_out,   quint_in_out,
    sine_in,    sine_out,    sine_in_out,
    circ_in,    circ_out,    circ_in_out,
    expo_in,    expo_out,    expo_in_out,
    back_in,    back_out,    back_in_out,
    elastic_in, elastic_out, elastic_in_out,
    bounce_in,  bounce_out,  bounce_in_out,
};
// clang-format on

/// Exactly 0 up to a progress of 0, and exactly 1 from a progress of 1.
Fixed eased(Ease ease, Fixed progress);

} // namespace tickreel
