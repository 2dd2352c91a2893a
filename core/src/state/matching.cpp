#include "state/matching.hpp"
#include <algorithm>
#include <unordered_map>

namespace tickreel {

Matching::Matching(std::span<const std::string> expected, std::span<const std::string> actual) {
    std::unordered_map<std::string_view, std::vector<std::size_t>> waiting;
    for (std::size_t i = actual.size(); i-- > 0;) waiting[actual[i]].push_back(i);
    for (const std::string& key : expected) {
        std::vector<std::size_t>& candidates = waiting[key];
        partner.push_back(candidates.empty() ? none : candidates.back());
        if (!candidates.empty()) candidates.pop_back();
    }
    for (const auto& [key, left] : waiting) extra.insert(extra.end(), left.begin(), left.end());
    std::ranges::sort(extra);
}

Matching::Swap Matching::first_swap() const {
    std::size_t previous = none;
    for (std::size_t i = 0; i < partner.size(); ++i) {
        if (partner[i] == none) continue;
        if (previous != none && partner[i] < partner[previous]) return {previous, i};
        previous = i;
    }
    return {};
}

} // namespace tickreel
