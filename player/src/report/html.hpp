#pragma once

#include "view/clip.hpp"
#include <tickreel/player/verdict.hpp>

namespace tickreel::view {

/// A command to run next, such as `look` or `accept`.
struct NextStep {
    std::string purpose, command;
};

/// A whole HTML file in the reports' style. It loads nothing from anywhere.
std::string html_file(std::string_view body);

enum class PageLength { as_asked, within_budget };

/// The page that scrubs a clip. Within the budget, it drops the ticks farthest from the focus to stay under 1
/// MB.
std::string page_html(Review& review, const Clip& clip, std::span<const NextStep> steps, PageLength length);

/// The list of a run's failures. `pages` has the name of each reel's page, where it has one.
std::string index_html(std::span<const Verdict> verdicts, const std::map<std::string, std::string>& pages);

} // namespace tickreel::view
