#include "judge/slips.hpp"
#include "listing.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/state/path.hpp>

namespace tickreel {
namespace {

/// The patterns that would leave out the field, or one of its parents.
void add_patterns(std::string_view path, std::vector<std::string>& patterns) {
    const std::string pattern = pattern_of(path);
    for (std::size_t end = 0; end != std::string::npos;)
        patterns.push_back(pattern.substr(0, end = pattern.find_first_of(".[", end + 1)));
}

} // namespace

void note_ignore_slips(const std::vector<std::string>& idle_patterns, Verdict& verdict) {
    std::vector<std::string> fitting;
    for (const Difference& difference : verdict.differences.listed) add_patterns(difference.path, fitting);
    for (const std::string& pattern : idle_patterns) {
        const auto whole = std::ranges::find_if(
            fitting, [&](const std::string& path) { return path.ends_with('.' + pattern); });
        const std::string suggestion = whole != fitting.end()
                                           ? suggest(*whole)
                                           : did_you_mean(pattern, {fitting.begin(), fitting.end()});
        if (!suggestion.empty())
            verdict.notes.push_back(
                fmt::format("--ignore {} left nothing out{}", quote(pattern), suggestion));
    }
}

void note_unset_slips(const ReplaySettings& settings, const Header& header, Verdict& verdict) {
    std::vector<std::string_view> kept;
    for (const auto& [name, value] : header.options)
        if (std::ranges::count(settings.unset, name) == 0) kept.emplace_back(name);
    for (const std::string& name : settings.unset)
        if (const std::string suggestion = did_you_mean(name, kept);
            !header.options.contains(name) && !suggestion.empty())
            verdict.notes.push_back(
                fmt::format("--unset: the reel has no option {}{}", quote(name), suggestion));
}

} // namespace tickreel
