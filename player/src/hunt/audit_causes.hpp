#pragma once

// The causes that `audit` can name, and the trials that show each.

#include "hunt/audit_rig.hpp"

namespace tickreel {

enum class Cause : std::uint8_t {
    unknown,
    uninitialised_memory,
    wall_clock,
    unseeded_random,
    address_order,
    platform,
    draw_changes_state,
    global_state,
    unsaved_state,
};

/// As `--json` spells it.
std::string_view name_of(Cause cause);
std::string_view advice_for(Cause cause);

struct Trial {
    std::string change; ///< Such as "on a slower machine".
    Conditions conditions;
    std::string_view obstacle; ///< Why it does not apply to this game. Empty if it does.
};

struct Check {
    Cause cause;
    std::vector<Trial> trials;
    /// Causes that its trials cannot help stirring up. Each is checked before it.
    std::vector<Cause> stirs;
};

/// What decides which trials there are.
struct Subject {
    Header header;
    TickNumber last_state = 0;
    Rig::Grip grip = Rig::Grip::none;
    std::vector<std::string> other_builds;
    std::uint32_t restore_every = 1;
};

/// All but `unknown`, in the order in which to try them.
std::vector<Check> checks_for(const Subject& subject);

} // namespace tickreel
