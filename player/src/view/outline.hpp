#pragma once

#include "view/review.hpp"

namespace tickreel::view {

/// One line of the state's tree.
struct OutlineRow {
    std::string path, name;
    std::string value;
    std::string expected; ///< Empty unless it differs.
    int depth = 0;
    bool is_branch = false, open = false;
    bool changed = false; ///< Since the last tick.

    /// A pinned entity has a second row further down, which opens by itself.
    [[nodiscard]] std::string key() const { return std::to_string(depth) + ' ' + path; }
};

struct OutlineSettings {
    std::vector<Id> pinned;        ///< These entities come first, opened.
    std::set<std::string> toggled; ///< The keys of the branches that have been clicked.
    std::string search; ///< If not empty, the rows are the fields with all its words in their paths.

    bool operator==(const OutlineSettings&) const = default;
};

/// The rows that are in sight at the review's tick.
std::vector<OutlineRow> outline(const Review& review, const OutlineSettings& settings);

} // namespace tickreel::view
