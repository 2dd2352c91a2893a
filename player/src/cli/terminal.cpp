#include "cli/terminal.hpp"
#include "judge/compare.hpp"
#include <array>
#include <fmt/color.h>
#include <tickreel/files.hpp>
#include <tickreel/state/literal.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

bool wants_colour() {
    const char* no_colour = std::getenv("NO_COLOR");
    return takes_escapes(STDOUT_FILENO) && (no_colour == nullptr || *no_colour == '\0');
}

std::string shell_word(const std::string& word) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=./:,@%";
    if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
    const bool needs_escapes = printable(word) != word;
    std::string quoted;
    for (const char c : word) {
        if (c == '\'')
            quoted += needs_escapes ? R"(\')" : R"('\'')";
        else
            quoted.append(c == '\\' && needs_escapes ? 2 : 1, c);
    }
    return fmt::format("{}'{}'", needs_escapes ? "$" : "", printable(quoted));
}

} // namespace

bool takes_escapes(int descriptor) {
    const char* terminal = std::getenv("TERM");
    return isatty(descriptor) != 0 && (terminal == nullptr || terminal != std::string_view("dumb"));
}

void print_verdict(std::string_view heading, const Verdict& verdict, std::string_view reason) {
    constexpr std::array colours{fmt::terminal_color::green, fmt::terminal_color::red,
                                 fmt::terminal_color::yellow};
    const fmt::text_style style =
        fmt::emphasis::bold | fmt::fg(colours.at(static_cast<std::size_t>(verdict.status)));
    // An error may have named the file already.
    const std::string reel = shown(verdict.reel);
    const bool named = reason.starts_with(reel + ' ') || reason.starts_with("cannot read " + reel + ':');
    fmt::print("{} {}{}\n{}", fmt::format(wants_colour() ? style : fmt::text_style(), "{:4}", heading),
               named ? "" : reel + ": ", reason, verdict.details());
    std::fflush(stdout);
}

void print_verdict(const Verdict& verdict) {
    constexpr std::array headings{"ok", "FAIL", "ERROR"};
    print_verdict(headings.at(static_cast<std::size_t>(verdict.status)), verdict, verdict.reason());
}

std::string shell_command(std::span<const std::string> words) {
    std::string command;
    for (const std::string& word : words) command.append(command.empty() ? "" : " ").append(shell_word(word));
    return command;
}

std::string duration_text(TickNumber ticks, const Header& header) {
    return fmt::format("{} tick{}{}", ticks, ticks == 1 ? "" : "s", in_seconds(ticks, header));
}

std::string size_text(std::uintmax_t bytes) {
    const auto size = static_cast<double>(bytes);
    if (size < 1e3) return fmt::format("{} bytes", bytes);
    return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

} // namespace tickreel
