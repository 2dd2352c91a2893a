#pragma once

// Ctrl-C and SIGTERM are only noted, so that the reel can be closed between two ticks.

namespace tickreel {

/// Puts aside the game's own handlers, which might never return. Call it again when the game may have new
/// ones.
void defer_stop_signals();

/// For a game that records by itself: only the signals that it does not handle are noted, and one that comes
/// a while later ends it at once.
void note_unhandled_stop_signals();

/// The signal that was noted, or 0.
int stop_signal();

/// Lets the noted signal end the process, and returns it.
int restore_default_stop();

/// Puts back the game's handler for the noted signal, or else for the other, and returns which signal to
/// raise for it. 0 if the game has none.
int restore_stop_handler();

/// Notes how the signals stand outside any handler, as a game may keep them blocked.
void survey_signals();
/// Whether this thread is in the handler of a fatal signal.
bool in_crash_handler();
/// The same for Ctrl-C and SIGTERM.
bool in_stop_handler();

} // namespace tickreel
