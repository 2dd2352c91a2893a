#pragma once

#include <span>
#include <string>
#include <tickreel/player/verdict.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// Whether the file descriptor is a terminal that understands escape sequences.
bool takes_escapes(int descriptor);

/// Prints `HEADING reel: reason` and the details, the heading in the status's colour on a terminal.
void print_verdict(std::string_view heading, const Verdict& verdict, std::string_view reason);
void print_verdict(const Verdict& verdict);

/// The words as a command that a shell would read back as them.
std::string shell_command(std::span<const std::string> words);

/// Such as "3600 ticks (60.0 s)".
std::string duration_text(TickNumber ticks, const Header& header);
/// Such as "12.3 kB".
std::string size_text(std::uintmax_t bytes);

} // namespace tickreel
