#pragma once

#include <functional>
#include <tickreel/player/verdict.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

struct CompareSettings {
    /// A replay fails if its game does, even as it did when recorded. Two reels are the same if they fail
    /// alike.
    enum class Mode { replay, two_reels };

    Mode mode = Mode::replay;
    std::vector<std::string> ignore;
    /// Called whenever the verdict has gained something.
    std::function<void()> on_news = [] {};
    /// Told every few ticks how far it has come.
    std::function<void(TickNumber)> on_progress = [](TickNumber /*tick*/) {};
};

/// Reads both runs to their ends. Values are compared up to the first tick that differs.
void compare(TickSource& expected, TickSource& actual, const CompareSettings& settings, Verdict& verdict);

/// Adds that the game crashed or hung.
void add_failure(Verdict& verdict, TickNumber tick, const Ending& ending);

/// Such as "crashed at tick 90 (SIGSEGV)", or "is damaged after tick 299: the file is cut off".
std::string describe(const Ending& ending, TickNumber last_tick);

/// Such as "complete", or "the game crashed at tick 90 (SIGSEGV)".
std::string ending_text(const Ending& ending, TickNumber last_tick);

/// Only a stepped game's ticks are all of one length. The others' tick rate is just a speed to show them at.
bool has_steady_ticks(const Header& header);

/// Such as " (6.9 s)", or nothing if that is not known.
std::string in_seconds(TickNumber ticks, const Header& header);

/// Adds the frame's breaches of invariants that are not in the list yet.
void note_breaches(const Frame& frame, std::vector<BrokenInvariant>& broken);

} // namespace tickreel
