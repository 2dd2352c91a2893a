#pragma once

#include "hunt/lookout.hpp"
#include "hunt/worker.hpp"

namespace tickreel::hunt {

/// Several plays that start alike.
struct Sortie {
    Play stem;
    std::vector<Play> tails;            ///< Each has only the cues that come after the stem.
    bool by_bot = false;                ///< The game's bot supplies the cues.
    std::optional<std::uint64_t> world; ///< As a `Lookout` takes it.

    [[nodiscard]] Play whole(const Play& tail) const;
};

/// Turns plays into tasks, for either runner. A task refers to what it was made from until it has started.
struct Stage {
    Runner runner;
    std::filesystem::path assets;

    /// The same, but quick to call a tick hung. It is for finding again a hang that is known.
    [[nodiscard]] Stage impatient(const Header& header) const;

    /// Plays from tick 0 as fast as it can. A linked game stops at the invariant that is `wanted`.
    [[nodiscard]] Task trial(const Play& play, const Failure* wanted) const;
    /// Plays from tick 0 as `record` would, into the reel if one is named.
    [[nodiscard]] Task recording(const Play& play, const std::filesystem::path& reel = {}) const;

    /// Gives an outcome for each tail, with what is new to the atlas, but stops at a hang and when `enough`
    /// says so. A linked game that `may_fork` plays the stem only once.
    [[nodiscard]] Task search(const Sortie& sortie, const Atlas& atlas, bool may_fork,
                              const std::function<bool()>& enough) const;
};

} // namespace tickreel::hunt
