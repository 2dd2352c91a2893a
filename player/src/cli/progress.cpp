#include "cli/progress.hpp"
#include "cli/command.hpp"
#include "cli/terminal.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <unistd.h>

namespace tickreel {
namespace {

constexpr double terminal_delay = 1, terminal_gap = 0.2, log_delay = 5, longest_log_gap = 60;
constexpr std::string_view erase_line = "\r\x1b[K", wrap_off = "\x1b[?7l", wrap_on = "\x1b[?7h";

double delay_or(double usual) {
    const char* seconds = std::getenv("TICKREEL_PROGRESS_DELAY");
    try {
        return seconds != nullptr && *seconds != '\0' ? number_from<double>(seconds) : usual;
    } catch (const Error& error) {
        throw Error(fmt::format("TICKREEL_PROGRESS_DELAY: {}", error.what()));
    }
}

} // namespace

Progress::Progress()
    : in_place_(takes_escapes(STDERR_FILENO)), due_(delay_or(in_place_ ? terminal_delay : log_delay)) {}

void Progress::update(const std::function<std::string()>& text) {
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    if (seconds < due_) return;
    due_ = seconds + (in_place_ ? terminal_gap : std::clamp(seconds, log_delay, longest_log_gap));
    const std::string line = fmt::format("[{:.0f} s] {}", seconds, text());
    // A line that wrapped could not be erased.
    const std::string bytes =
        in_place_ ? fmt::format("{}{}{}{}", erase_line, wrap_off, line, wrap_on) : line + '\n';
    std::fputs(bytes.c_str(), stderr); // Unlike fmt::print, it does not end the work if stderr is gone.
    on_screen_ = in_place_;
}

void Progress::clear() {
    if (std::exchange(on_screen_, false)) std::fwrite(erase_line.data(), 1, erase_line.size(), stderr);
}

} // namespace tickreel
