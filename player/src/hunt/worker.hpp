#pragma once

#include "hunt/outcome.hpp"
#include "run/process.hpp"
#include "run/runner.hpp"
#include <deque>

namespace tickreel::hunt {

/// Memory that a worker shares with its parent. What is posted there outlives a crash.
class Mailbox {
public:
    Pulse pulse;

    /// Replaces what was posted before.
    void post(std::span<const Outcome> outcomes);

private:
    friend class Worker;

    bool finished_ = false;
    std::size_t size_ = 0;
    std::array<std::byte, std::size_t{64} << 20> bytes_; ///< Only the pages that are touched cost anything.
};

struct Task {
    std::function<Outcomes(Mailbox&)> work;
    double timeout = 0;
    std::shared_ptr<const Scratch> scratch; ///< Kept until the worker has gone, however it ends.
};

/// Does a task in a copy of this process, out of sight: a game may print, crash, hang or keep globals.
class Worker {
public:
    explicit Worker(const Task& task);

    bool poll();
    /// Waits for the end. There is at least one outcome; a crash or a hang is added to the last.
    Outcomes finish();

    Process& process() { return process_; }

private:
    struct Unmap {
        void operator()(Mailbox* mailbox) const;
    };

    int run(const Task& task, int pipe);

    std::shared_ptr<const Scratch> scratch_;
    std::unique_ptr<Mailbox, Unmap> mailbox_;
    Watchdog watchdog_;
    std::uint64_t idle_looks_ = 0;
    bool hung_ = false;
    Process process_; ///< Last, since it forks.
};

/// Does some tasks at a time, and gives their outcomes in the tasks' order, whichever ends first.
class Crew {
public:
    /// `while_waiting` is called every so often, and may throw.
    Crew(std::size_t jobs, std::function<void()> while_waiting)
        : jobs_(jobs), while_waiting_(std::move(while_waiting)) {}

    /// Waits for a free core. The task sees this process as it is during the call.
    void start(const Task& task);
    Outcomes take_oldest();

private:
    struct Slot {
        std::unique_ptr<Worker> worker; ///< Null once it has ended.
        Outcomes outcomes;
    };

    void wait();

    std::size_t jobs_, running_ = 0;
    std::function<void()> while_waiting_;
    std::deque<Slot> slots_;
};

} // namespace tickreel::hunt
