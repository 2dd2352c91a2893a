#pragma once

#include <filesystem>
#include <tickreel/player/verdict.hpp>
#include <tickreel/recorder/simulation.hpp>

namespace tickreel {

inline constexpr double default_timeout = 10;

/// How a golden is replayed. Each has a flag of `verify` by its name.
struct ReplaySettings {
    Options set{};
    std::vector<std::string> unset{};
    std::vector<std::string> ignore{};
    std::filesystem::path assets{};
    double timeout = default_timeout; ///< The seconds after which a tick counts as hung. Zero means never.
};

/// Replays a golden in a process of its own, for a test framework.
Verdict verify_golden(const Program& program, const std::filesystem::path& golden,
                      const ReplaySettings& settings = {});

} // namespace tickreel
