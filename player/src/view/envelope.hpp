#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace tickreel::view {

/// The least and greatest of some numbers.
struct Extent {
    double low = HUGE_VAL, high = -HUGE_VAL;

    [[nodiscard]] bool empty() const { return low > high; }
    void add(const Extent& other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
};

/// Squeezes `span` ticks from `first` into columns, so that no spike is lost. What is not finite is left out.
inline std::vector<Extent> envelope(std::span<const double> values, double first, double span,
                                    std::size_t columns) {
    std::vector<Extent> extents(columns);
    const auto tick_at = [&](std::size_t column) {
        return static_cast<std::size_t>(first +
                                        span * static_cast<double>(column) / static_cast<double>(columns));
    };
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t start = tick_at(column),
                          end = std::min(std::max(tick_at(column + 1), start + 1), values.size());
        Extent extent;
        for (std::size_t tick = start; tick < end; ++tick)
            if (std::isfinite(values[tick])) extent.add({values[tick], values[tick]});
        extents[column] = extent;
    }
    return extents;
}

} // namespace tickreel::view
