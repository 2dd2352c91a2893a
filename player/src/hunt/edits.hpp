#pragma once

// The ways in which a play can be made simpler. Each leaves out the changes that then change nothing.

#include "hunt/play.hpp"

namespace tickreel::hunt {

Play without_cues(const Play& play, std::size_t first, std::size_t count);
Play without_field(const Play& play, std::string_view name);

/// What the cut ticks did to the input.
enum class Inputs { dropped, carried };

/// Cuts the ticks from `first` to `last`. What is carried happens on the tick after them.
Play without_ticks(const Play& play, TickNumber first, TickNumber last, Inputs inputs);

/// No cue, nor the end, comes more than `longest` ticks after the one before.
Play with_short_waits(const Play& play, TickNumber longest);

/// A number with only so many significant digits, if that keeps it among the values that `original` gives its
/// field.
Play with_round_value(const Play& play, std::size_t cue, int digits, const Play& original);

} // namespace tickreel::hunt
