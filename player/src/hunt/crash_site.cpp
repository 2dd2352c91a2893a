#include "hunt/crash_site.hpp"
#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <dlfcn.h>
#include <execinfo.h>
#include <fmt/format.h>
#include <span>
#include <sys/resource.h>
#include <tuple>
#include <unistd.h>
#include <utility>

namespace tickreel::hunt {
namespace {

constexpr const char* variable = "TICKREEL_CRASH_SITE";
constexpr std::string_view marker = "tickreel: crashed ";

struct Site {
    std::string_view module = "?";
    std::ptrdiff_t offset = 0;

    explicit Site(void* address) {
        Dl_info info;
        if (dladdr(address, &info) == 0) return;
        module = info.dli_fname;
        module.remove_prefix(module.rfind('/') + 1);
        offset = static_cast<char*>(address) - static_cast<char*>(info.dli_fbase);
    }

    [[nodiscard]] bool in_runtime() const {
        constexpr std::array libraries{"libc.",      "libc++",    "libstdc++", "libgcc",
                                       "libpthread", "libsystem", "linux-vdso"};
        return std::ranges::any_of(libraries, [&](const char* name) { return module.starts_with(name); });
    }
};

void print_site(int signal) {
    std::array<void*, 256> stack{};
    const std::span frames(stack.data(), backtrace(stack.data(), stack.size()));
    // Past this handler and the signal's frame, and then past `abort` or `memcpy`, lies the game's own code.
    const auto in_runtime = [](void* address) { return Site(address).in_runtime(); };
    const auto culprit = std::find_if_not(std::ranges::find_if(frames, in_runtime), frames.end(), in_runtime);

    std::array<char, 400> line{};
    char* end = line.data();
    if (frames.size() == stack.size()) { // Any of the calls might be the one that overflows the stack.
        end = fmt::format_to(end, "\n{}in deep recursion\n", marker);
    } else if (culprit != frames.end()) {
        const Site site(*culprit);
        end = fmt::format_to(end, "\n{}at {:.255}+{:#x}\n", marker, site.module, site.offset);
    }
    std::ignore = write(STDERR_FILENO, line.data(), end - line.data());
    std::raise(signal);
}

/// The rest of the line from the last of these words on.
std::string_view line_from(std::string_view words, std::string_view output) {
    output.remove_prefix(std::min(output.rfind(words), output.size()));
    return output.substr(0, output.find('\n'));
}

} // namespace

void print_crash_sites() {
    static bool printing = false;
    if (std::exchange(printing, true)) return;
    static std::array<char, 1 << 17> spare_stack;
    const stack_t stack{.ss_sp = spare_stack.data(), .ss_size = spare_stack.size()};
    sigaltstack(&stack, nullptr);
    void* frame = nullptr;
    backtrace(&frame, 1); // The first call allocates, which a handler must not.

    struct sigaction action{};
    action.sa_handler = print_site;
    action.sa_flags = SA_ONSTACK | SA_RESETHAND;
    for (const int signal : {SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS, SIGTRAP})
        sigaction(signal, &action, nullptr);
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    setenv(variable, "1", 1);
}

void print_crash_sites_if_asked() {
    if (std::getenv(variable) != nullptr) print_crash_sites();
}

std::string crash_site_in(std::string_view output) {
    const std::string_view site = line_from(marker, output);
    return std::string(site.empty() ? line_from("Assertion ", output) : site.substr(marker.size()));
}

} // namespace tickreel::hunt
