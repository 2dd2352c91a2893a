#pragma once

// Lines, cells and numbers, as people type them and spreadsheets save them.

#include <optional>
#include <string_view>
#include <tickreel/sim/fixed.hpp>
#include <vector>

namespace tickreel::table_text {

using Cells = std::vector<std::string_view>;

/// Removes a line from `text`, and gives it without its comment.
std::string_view take_line(std::string_view& text);

/// As in CSV, except that empty cells at the end are dropped.
Cells split_at(std::string_view line, char separator);
/// Blanks part cells too, and empty cells at the start are dropped as well.
Cells split_loosely(std::string_view line, char separator);

struct Numeral {
    bool negative = false;
    std::string_view whole, mark, fraction;
    std::optional<int> exponent;

    static std::optional<Numeral> read(std::string_view cell);

    /// Whether its mark could be grouping thousands.
    [[nodiscard]] bool looks_grouped() const;
    /// The nearest step, or nothing if it is out of range.
    [[nodiscard]] std::optional<Fixed> value() const;
};

} // namespace tickreel::table_text
