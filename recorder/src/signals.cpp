#include "signals.hpp"
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <span>

namespace tickreel {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM};

struct Standing {
    bool has_handler = false;
    bool looks_handled = false; ///< As it does while its handler runs.
};

#ifdef _WIN32

struct Action {
    void (*sa_handler)(int);
};

Action exchange_action(int signal, const Action& action) { return {std::signal(signal, action.sa_handler)}; }
Action action_of(void (*handler)(int)) { return {handler}; }
constexpr std::array crash_signals{SIGSEGV, SIGABRT, SIGFPE, SIGILL};

Standing standing_of(int /*signal*/) { return {}; }

#else

using Action = struct sigaction;

Action exchange_action(int signal, const Action& action) {
    Action before{};
    sigaction(signal, &action, &before);
    return before;
}

Action action_of(void (*handler)(int)) {
    Action action{};
    action.sa_handler = handler;
    action.sa_flags = SA_RESTART;
    return action;
}

constexpr std::array crash_signals{SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};

/// A signal is blocked while its handler runs. But in strict C, `signal` sets one that resets it instead.
Standing standing_of(int signal) {
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
    Action now{};
    sigaction(signal, nullptr, &now);
    const bool has_handler = now.sa_handler != SIG_DFL;
    const bool is_spent = !has_handler && (static_cast<unsigned>(now.sa_flags) & SA_RESETHAND) != 0;
    return {has_handler || is_spent, sigismember(&blocked, signal) == 1 || is_spent};
}

#endif

std::array<Standing, NSIG> surveyed{};

/// A signal without a handler may be blocked by the handler of another.
bool in_handler_of(std::span<const int> signals) {
    return std::ranges::any_of(signals, [](int signal) {
        const Standing now = standing_of(signal), before = surveyed[signal];
        return now.looks_handled && !before.looks_handled && (now.has_handler || before.has_handler);
    });
}

std::atomic<int> noted = 0;
std::array<Action, stop_signals.size()> own_actions{};

/// The first counts: after a Ctrl-C, the runner sends SIGTERM too.
void note(int signal) {
    int none = 0;
    noted.compare_exchange_strong(none, signal);
}

std::atomic<std::chrono::steady_clock::time_point> noted_at;

/// `timeout` and other wrappers deliver one signal twice, so only a later one means that the game is stuck.
void note_or_yield(int signal) {
    const auto now = std::chrono::steady_clock::now();
    if (noted == 0) noted_at = now;
    note(signal);
    if (now - noted_at.load() < std::chrono::milliseconds(500)) return;
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

Action& own_action(int signal) { return own_actions[signal == SIGINT ? 0 : 1]; }

} // namespace

void defer_stop_signals() {
    if (noted != 0) return;
    for (const int signal : stop_signals)
        if (const Action before = exchange_action(signal, action_of(note)); before.sa_handler != note)
            own_action(signal) = before;
}

void note_unhandled_stop_signals() {
    for (const int signal : stop_signals)
        if (const Action before = exchange_action(signal, action_of(note_or_yield));
            before.sa_handler != SIG_DFL)
            exchange_action(signal, before);
}

int stop_signal() { return noted; }

int restore_default_stop() {
    std::signal(stop_signal(), SIG_DFL);
    return stop_signal();
}

int restore_stop_handler() {
    for (const int signal : {stop_signal(), SIGINT, SIGTERM}) {
        const Action& action = own_action(signal);
        if (action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) continue;
        exchange_action(signal, action);
        return signal;
    }
    return 0;
}

void survey_signals() {
    for (const std::span<const int> signals : {std::span<const int>(stop_signals), {crash_signals}})
        for (const int signal : signals) surveyed[signal] = standing_of(signal);
}

bool in_crash_handler() { return in_handler_of(crash_signals); }
bool in_stop_handler() { return in_handler_of(stop_signals); }

} // namespace tickreel
