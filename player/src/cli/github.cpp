#include "cli/github.hpp"
#include <cctype>
#include <fmt/format.h>
#include <tickreel/files.hpp>

namespace tickreel {
namespace {

/// Text that cannot end a workflow command or start another.
std::string command_text(std::string_view text, std::string_view also = {}) {
    std::string escaped;
    for (const char c : text) {
        const bool special = c == '%' || c == '\r' || c == '\n' || also.find(c) != std::string_view::npos;
        escaped += special ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
    }
    return escaped;
}

/// Text in which no character is markup.
std::string markdown_text(std::string_view text) {
    std::string escaped;
    for (const char c : text)
        escaped += std::ispunct(static_cast<unsigned char>(c)) != 0
                       ? fmt::format("&#{};", static_cast<int>(c))
                       : std::string(1, c);
    return escaped;
}

} // namespace

void report_to_github(std::span<const Verdict> verdicts) {
    if (std::getenv("GITHUB_ACTIONS") == nullptr) return;
    std::string rows;
    std::size_t same = 0;
    for (const Verdict& verdict : verdicts) {
        if (verdict.status == Verdict::Status::same) {
            ++same;
            continue;
        }
        const std::string reel = shown(verdict.reel);
        // On stderr, which Actions also reads, so that stdout can be JSON.
        fmt::print(stderr, "::error file={},title=tickreel::{}\n", command_text(reel, ":,"),
                   command_text(verdict.reason() + '\n' + verdict.details()));
        rows += fmt::format("| {} | {} |\n", markdown_text(reel), markdown_text(verdict.reason()));
    }
    const char* summary = std::getenv("GITHUB_STEP_SUMMARY");
    if (summary == nullptr || *summary == '\0') return;
    std::ofstream file = open_to_write(summary, std::ios::app);
    write_through(file,
                  fmt::format("### tickreel: {} of {} reels are the same\n\n{}{}\n", same, verdicts.size(),
                              rows.empty() ? "" : "| Reel | Result |\n|---|---|\n", rows),
                  summary);
}

} // namespace tickreel
