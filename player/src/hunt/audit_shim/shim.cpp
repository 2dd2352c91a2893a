#include "shim.hpp"
#include <cstdlib>
#include <unistd.h>

namespace tickreel::shim {

Variants variants() {
    static Variants known;
    static bool read = false;
    // The loader may allocate before there is an environment.
    if (const char* digits = read ? nullptr : std::getenv(variants_variable)) {
        const auto digit = [&](int place) { return static_cast<std::uint8_t>(digits[place] - '0'); };
        known = {Fill{digit(0)}, Layout{digit(1)}, Pace{digit(2)}, digit(3)};
        read = true;
    }
    return known;
}

bool held() {
    enum class Thread : std::uint8_t { unknown, main, other };
    [[gnu::tls_model("initial-exec")]] static thread_local Thread thread = Thread::unknown;
    if (thread == Thread::unknown) thread = gettid() == getpid() ? Thread::main : Thread::other;
    return thread == Thread::main;
}

/// A stepped game's recorder calls this before set-up and before each step. What a tick sees then does not
/// depend on what came before it, be that a drawing, a restore or a whole session.
SHIM_EXPORT void tickreel_audit_settle(std::int64_t tick) {
    settle_clock(tick);
    settle_random(tick);
    settle_stack();
}

} // namespace tickreel::shim
