#include "run/process.hpp"
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <iostream>
#include <poll.h>
#include <sys/wait.h>
#include <thread>
#include <tickreel/error.hpp>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

namespace tickreel {
namespace {

using namespace std::chrono_literals;

volatile std::sig_atomic_t interrupted = 0;

void note_interrupt(int /*signal*/) { interrupted = 1; }

void flush_output() {
    std::cout.flush();
    std::fflush(nullptr);
}

[[noreturn]] void be_child(const std::function<int(int)>& body, int pipe, bool own_group,
                           pid_t parent) noexcept {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    if (getppid() != parent) _exit(1);
    if (own_group) {
        setpgid(0, 0);
        // In the background, a game's console that read the terminal would be stopped.
        const int nothing = open("/dev/null", O_RDONLY);
        dup2(nothing, STDIN_FILENO);
        if (nothing != STDIN_FILENO) close(nothing);
    }
    interrupted = 0;
    for (const int signal : {SIGINT, SIGTERM}) {
        // A game that a person plays keeps the handlers that its `main` has set.
        struct sigaction now{};
        sigaction(signal, nullptr, &now);
        if (own_group || now.sa_handler == note_interrupt || now.sa_handler == SIG_IGN)
            std::signal(signal, SIG_DFL);
    }
    std::signal(SIGTTOU, SIG_IGN); // A group in the background may still print.
    dup2(STDERR_FILENO, STDOUT_FILENO);
    const int status = body(pipe);
    flush_output();
    _exit(status); // The parent's static objects and exit handlers are the parent's to run.
}

std::string signal_name(int signal) {
    switch (signal) {
    case SIGSEGV: return "SIGSEGV";
    case SIGABRT: return "SIGABRT";
    case SIGFPE: return "SIGFPE";
    case SIGILL: return "SIGILL";
    case SIGBUS: return "SIGBUS";
    case SIGKILL: return "SIGKILL";
    case SIGTERM: return "SIGTERM";
    case SIGTRAP: return "SIGTRAP";
    default: return fmt::format("signal {}", signal);
    }
}

} // namespace

Process::Process(const std::function<int(int)>& body, bool own_group) : own_group_(own_group) {
    std::array<int, 2> ends{};
    flush_output();
    const pid_t parent = getpid();
    if (::pipe(ends.data()) != 0 || (pid_ = fork()) < 0) // NOLINT(bugprone-assignment-in-if-condition)
        throw Error(fmt::format("cannot start a process: {}", std::strerror(errno)));
    if (pid_ == 0) {
        close(ends[0]);
        be_child(body, ends[1], own_group, parent);
    }
    if (own_group) setpgid(pid_, pid_);
    close(ends[1]);
    pipe_ = ends[0];
    fcntl(pipe_, F_SETFL, O_NONBLOCK);
}

Process::~Process() {
    stop();
    if (pipe_ >= 0) close(pipe_);
}

void Process::wait_briefly(std::span<Process* const> processes) {
    std::vector<pollfd> pipes;
    for (const Process* process : processes) {
        if (process->pipe_ < 0) { // It closes an instant before the process can be waited for.
            std::this_thread::sleep_for(50us);
            return;
        }
        pipes.push_back({process->pipe_, POLLIN, 0});
    }
    poll(pipes.data(), pipes.size(), 50);
}

void Process::receive() {
    std::array<char, 4096> buffer{};
    while (pipe_ >= 0) {
        const ssize_t size = read(pipe_, buffer.data(), buffer.size());
        if (size < 0) return;
        if (size == 0) close(std::exchange(pipe_, -1));
        received.append(buffer.data(), static_cast<std::size_t>(size));
    }
}

bool Process::ended() {
    if (int status = 0; !status_ && waitpid(pid_, &status, WNOHANG) != 0) status_ = status;
    receive();
    return status_.has_value();
}

std::string Process::how_it_ended() const {
    const int status = status_.value();
    return WIFSIGNALED(status) ? signal_name(WTERMSIG(status))
                               : fmt::format("exit status {}", WEXITSTATUS(status));
}

bool Process::has_faulted() const {
    constexpr std::array faults{SIGSEGV, SIGABRT, SIGFPE, SIGILL, SIGBUS};
    return status_ && WIFSIGNALED(*status_) && std::ranges::count(faults, WTERMSIG(*status_)) != 0;
}

void Process::send(int signal) const { kill(own_group_ ? -pid_ : pid_, signal); }

void Process::stop() {
    if (ended()) return;
    send(SIGTERM);
    for (int waited = 0; waited < 300 && !ended(); ++waited) std::this_thread::sleep_for(1ms);
    if (own_group_ || !ended()) send(SIGKILL);
    while (!ended()) std::this_thread::sleep_for(1ms);
}

bool Watchdog::barks(std::uint64_t progress) {
    constexpr double longest_look = 0.25;
    const auto now = std::chrono::steady_clock::now();
    idle_ +=
        std::min(std::chrono::duration<double>(now - std::exchange(last_look_, now)).count(), longest_look);
    if (progress != std::exchange(progress_, progress)) idle_ = 0;
    return limit_ > 0 && idle_ > limit_;
}

Ending Watchdog::ending() const { return {Ending::Cause::hung, fmt::format("no progress for {} s", limit_)}; }

Interrupts::Interrupts() {
    struct sigaction note{};
    note.sa_handler = note_interrupt;
    note.sa_flags = SA_RESTART;
    sigaction(SIGINT, &note, &old_interrupt_);
    sigaction(SIGTERM, &note, &old_terminate_);
}

Interrupts::~Interrupts() {
    sigaction(SIGINT, &old_interrupt_, nullptr);
    sigaction(SIGTERM, &old_terminate_, nullptr);
}

bool Interrupts::pending() { return interrupted != 0; }

} // namespace tickreel
