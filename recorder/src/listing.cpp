#include "listing.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace tickreel {
namespace {

/// Levenshtein's, with upper and lower case alike.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char c : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + ((c | ' ') == (b[j - 1] | ' ') ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

std::string suggest(std::string_view name) { return fmt::format("; did you mean {}?", quote(name)); }

std::string did_you_mean(std::string_view given, const std::vector<std::string_view>& names) {
    constexpr std::size_t longest_compared = 100;
    std::string suggestion;
    const std::size_t letters = given.size() - std::min(given.find_first_not_of('-'), given.size());
    std::size_t best = std::min(letters, 2 + letters / 3); // A name this far off is no slip.
    for (const std::string_view name : names) {
        const std::size_t distance =
            edit_distance(given.substr(0, longest_compared), name.substr(0, longest_compared));
        if (distance >= best) continue;
        best = distance;
        suggestion = suggest(name);
    }
    return suggestion;
}

} // namespace tickreel
