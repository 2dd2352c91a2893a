#pragma once

#include <span>
#include <tickreel/player/verdict.hpp>

namespace tickreel {

/// In GitHub Actions, annotates each failed reel and adds a table to the job's summary. Elsewhere, nothing.
void report_to_github(std::span<const Verdict> verdicts);

} // namespace tickreel
