#pragma once

// All that --json prints.

#include "judge/summary.hpp"
#include <span>

namespace tickreel {

struct Audit;

void print_json_error(std::string_view message);
void print_json(const Summary& summary);
void print_json(const Audit& audit);
void print_json(const Verdict& verdict);
void print_json(std::span<const Verdict> verdicts);

struct DumpParts {
    bool inputs, state, events;
};

/// One element of `dump`'s list of ticks.
std::string json_text(const Frame& frame, DumpParts parts);
std::string json_text(std::string_view text);

} // namespace tickreel
