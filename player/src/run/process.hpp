#pragma once

#include <chrono>
#include <csignal>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <sys/types.h>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// A forked copy of this process, with a pipe back to it. It dies with its parent, and what it prints goes to
/// stderr, so that a game cannot garble the results.
class Process {
public:
    /// `body` is given the pipe and returns the exit status. In a group of its own, what it starts is ended
    /// with it, and stdin is empty.
    Process(const std::function<int(int pipe)>& body, bool own_group);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Waits a moment for any of them to write or to end.
    static void wait_briefly(std::span<Process* const> processes);

    /// Takes in what it has written, and says whether it has ended.
    bool ended();
    /// Such as "SIGSEGV" or "exit status 3".
    [[nodiscard]] std::string how_it_ended() const;
    /// Whether it has ended by a signal that a program brings on itself.
    [[nodiscard]] bool has_faulted() const;

    void send(int signal) const;
    /// Asks it to end, and then makes it.
    void stop();

    std::string received;

private:
    void receive();

    pid_t pid_ = -1;
    int pipe_ = -1;
    bool own_group_;
    std::optional<int> status_;
};

/// Tells when progress has stood still for too long. Time during which this process was suspended does not
/// count.
class Watchdog {
public:
    /// With zero seconds it never barks.
    explicit Watchdog(double seconds) : limit_(seconds) {}

    bool barks(std::uint64_t progress);
    [[nodiscard]] Ending ending() const;

private:
    double limit_, idle_ = 0;
    std::uint64_t progress_ = 0;
    std::chrono::steady_clock::time_point last_look_ = std::chrono::steady_clock::now();
};

/// While one exists, Ctrl-C and SIGTERM are only noted, so that there is time to clean up.
class Interrupts {
public:
    Interrupts();
    ~Interrupts();
    Interrupts(const Interrupts&) = delete;
    Interrupts& operator=(const Interrupts&) = delete;

    static bool pending();

private:
    struct sigaction old_interrupt_{}, old_terminate_{};
};

/// Unwinds a command after Ctrl-C.
struct Interrupted {};

} // namespace tickreel
