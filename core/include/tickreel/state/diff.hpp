#pragma once

#include <memory>
#include <optional>
#include <string>
#include <tickreel/state/snapshot.hpp>
#include <vector>

namespace tickreel {

struct Difference {
    std::string path;
    std::optional<std::string> expected, actual; ///< Empty on the side that lacks the field, row or event.
    std::string remark;                          ///< Such as "2 ULPs apart".
    bool is_event = false;
};

/// The first few differences of one tick, and how many there are.
struct Differences {
    static constexpr std::size_t most_listed = 10; ///< Of fields, and as many again of events.

    TickNumber tick = 0;
    std::vector<Difference> listed;
    std::size_t count = 0;
};

/// Compares two runs by value, tick by tick. It remembers what it has seen, which is how it tells a member
/// that a struct has gained from a name that comes and goes.
class Differ {
public:
    /// Paths that match a pattern, or lie under one that does, are left out. `*` stands for any text.
    explicit Differ(std::vector<std::string> ignored = {});
    ~Differ();
    Differ(const Differ&) = delete;
    Differ& operator=(const Differ&) = delete;

    void compare_states(TickNumber tick, const Snapshot& expected, const Snapshot& actual);
    void compare_events(TickNumber tick, const Snapshot& expected, const Snapshot& actual);

    /// What differs on the earliest tick where something does, other than fields that are missing.
    [[nodiscard]] const Differences& values() const;
    /// The fields that the actual run lacks, on the earliest tick where it lacks any.
    [[nodiscard]] const Differences& missing_fields() const;
    /// The fields that the actual run has gained, as paths such as `bunnies[*].hunger`.
    [[nodiscard]] std::vector<std::string> gained_fields() const;
    [[nodiscard]] bool compared_any_field() const;
    /// The patterns that have left nothing out.
    [[nodiscard]] std::vector<std::string> idle_patterns() const;

private:
    class Walk;
    std::unique_ptr<Walk> walk_;
};

} // namespace tickreel
