#pragma once

#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <tickreel/reel/frame.hpp>
#include <vector>

namespace tickreel {

/// Collects the invariants that a game breaks on one tick.
class Checks {
public:
    explicit Checks(std::vector<Breach>& broken) : broken_(broken) {}

    /// `entities` are the ids of those at fault. The first breach of each invariant in a tick is kept.
    void require(std::string_view invariant, bool holds, std::initializer_list<std::int64_t> entities = {}) {
        if (!holds) [[unlikely]]
            fail(invariant, entities);
    }

private:
    void fail(std::string_view invariant, std::initializer_list<std::int64_t> entities);

    std::vector<Breach>& broken_;
};

} // namespace tickreel
