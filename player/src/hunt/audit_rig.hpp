#pragma once

#include "hunt/audit_shim/variants.hpp"
#include "run/runner.hpp"
#include <tickreel/player/replay.hpp>

namespace tickreel {

/// The surroundings of one replay. The defaults are the baseline, from which a trial changes one thing.
struct Conditions {
    shim::Variants variants;
    bool random_addresses = false; ///< Of the stack, the globals and the code.
    bool without_fma = false;
    bool with_scene = false;
    Options asked; ///< Of the game itself.

    /// Nothing is held fixed: the game runs as it does under `verify`.
    bool loose = false;
    /// A shell command to run in place of the game, and loose.
    std::string other_build;
};

/// Replays one reel again and again, each time in a new process and under the conditions given.
class Rig {
public:
    /// How much of the game's surroundings can be held.
    enum class Grip : std::uint8_t { none, all_but_heap, all };

    /// Without a command, the game is run as a child all the same: this program, started again.
    Rig(const Program& program, const std::vector<std::string>& command, const std::filesystem::path& reel,
        const ReplaySettings& settings);

    /// The ticks are valid until the next call.
    TickSource& replay(const Conditions& conditions);

    /// Known after the first replay.
    [[nodiscard]] Grip grip() const { return grip_.value_or(Grip::none); }

private:
    TickSource& run(const Conditions& conditions, bool held);

    const Program& program_;
    std::vector<std::string> command_;
    double timeout_;
    Request request_;
    Scratch home_;
    std::optional<Scratch> scratch_;
    std::unique_ptr<TickSource> ticks_;
    std::optional<Grip> grip_;
};

bool cpu_has_fma();

} // namespace tickreel
