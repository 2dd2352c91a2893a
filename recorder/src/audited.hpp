#pragma once

// A stepped game's side of `audit`.

#include <tickreel/recorder/conditions.hpp>
#include <tickreel/recorder/simulation.hpp>

namespace tickreel {

std::optional<std::uint64_t> number_asked(const Request& request, std::string_view condition);

/// Under `audit`, sets the clock, the randomness and the stack to what they are on this tick of every run.
void settle_surroundings(TickNumber tick);

/// Runs the session that is asked to come first, if one is.
void run_earlier_session(const Program& program, const Request& request);

/// Empty unless drawing is asked for. Throws `Error` if it is and the game cannot.
SavePicture drawing_asked(const Program& program, const Request& request, const AnyGame& game);

} // namespace tickreel
