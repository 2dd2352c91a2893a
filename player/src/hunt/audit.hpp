#pragma once

#include "hunt/audit_causes.hpp"
#include "hunt/audit_parting.hpp"
#include <tickreel/player/replay.hpp>

namespace tickreel {

struct AuditSettings {
    ReplaySettings replay;
    std::vector<std::string> command;      ///< Empty for a linked game.
    std::vector<std::string> other_builds; ///< Shell commands.
    std::uint32_t restore_every = 1;
};

struct Audit {
    struct Finding {
        Cause cause;
        std::string change;
        Parting parting;
    };

    /// A trial that does not apply, or that could not tell.
    struct Gap {
        Cause cause;
        std::string why;

        bool operator==(const Gap&) const = default;
    };

    std::vector<Finding> findings; ///< The earliest first.
    std::vector<Cause> cleared;    ///< A trial ran for each, and none differed.
    std::vector<Gap> gaps;
    std::vector<std::string> notes;
    TickNumber ticks = 0;
};

/// Replays the reel's inputs with all held fixed, and then with one thing changed at a time.
Audit audit(const std::filesystem::path& reel, const Program& program, const AuditSettings& settings,
            const std::function<void(Cause)>& on_check);

} // namespace tickreel
