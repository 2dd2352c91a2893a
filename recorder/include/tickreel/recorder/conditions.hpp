#pragma once

// What `audit` may ask of a game, in `Request::conditions`.

namespace tickreel::condition {

/// "on": draw every tick, though there is no window.
inline constexpr const char* draw = "draw";
/// A number N: every N ticks, go on in a fresh game that has loaded the state.
inline constexpr const char* restore_every = "restore-every";
/// A seed: first run another session in the same process. With the run's own seed it has the same inputs too.
inline constexpr const char* earlier_seed = "earlier-seed";
/// The most ticks that the earlier session takes.
inline constexpr const char* earlier_ticks = "earlier-ticks";

} // namespace tickreel::condition
