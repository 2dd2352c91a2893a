#pragma once

#include <optional>
#include <string>
#include <tickreel/state/diff.hpp>
#include <vector>

namespace tickreel {

/// An invariant, on the first tick that broke it.
struct BrokenInvariant {
    std::string name;
    TickNumber tick = 0;
    std::vector<std::int64_t> entities;
};

struct Verdict {
    /// Also the exit status.
    enum class Status : std::uint8_t { same, differs, error };

    /// One way in which the run is not as expected.
    struct Finding {
        TickNumber tick = 0;
        std::string text;
    };

    std::string reel;
    Status status = Status::same;
    std::string error;
    std::vector<Finding> findings; ///< The earliest first.
    Differences differences;
    std::vector<BrokenInvariant> broken;
    std::vector<std::string> notes;

    std::optional<TickNumber> ticks; ///< The expected run's, if it was read to its end.
    bool acceptable = false;         ///< Whether `accept` could settle it.
    bool rewritten = false;          ///< Whether `accept` has.
    std::string actual_reel;         ///< Where `--report` put it.

    void add_finding(TickNumber tick, std::string text);
    void fail(std::string why);

    [[nodiscard]] std::optional<TickNumber> first_tick() const;
    /// One line.
    [[nodiscard]] std::string reason() const;
    /// The lines under it, each indented and ended.
    [[nodiscard]] std::string details() const;
};

/// Such as `invariant "on stage" is broken at tick 90 (ids 3, 17)`.
std::string describe(const BrokenInvariant& broken);

} // namespace tickreel
