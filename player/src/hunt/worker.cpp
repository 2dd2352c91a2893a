#include "hunt/worker.hpp"
#include "hunt/crash_site.hpp"
#include <algorithm>
#include <sys/mman.h>
#include <unistd.h>

namespace tickreel::hunt {
namespace {

Mailbox* shared_mailbox() {
    void* memory = mmap(nullptr, sizeof(Mailbox), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return new (memory) Mailbox;
}

} // namespace

void Mailbox::post(std::span<const Outcome> outcomes) {
    const Bytes message = encode(outcomes);
    if (message.size() > bytes_.size()) throw Error("a run's inputs take too much room to pass on");
    size_ = 0;
    std::ranges::copy(message, bytes_.begin());
    size_ = message.size();
}

void Worker::Unmap::operator()(Mailbox* mailbox) const { munmap(mailbox, sizeof(Mailbox)); }

Worker::Worker(const Task& task)
    : scratch_(task.scratch), mailbox_(shared_mailbox()), watchdog_(task.timeout),
      process_([&](int pipe) { return run(task, pipe); }, true) {}

int Worker::run(const Task& task, int pipe) {
    dup2(pipe, STDOUT_FILENO);
    dup2(pipe, STDERR_FILENO);
    print_crash_sites();
    try {
        mailbox_->post(task.work(*mailbox_));
    } catch (const Interrupted&) {
        mailbox_->post(Outcomes{{.error = "interrupted"}});
    } catch (const std::exception& error) {
        mailbox_->post(Outcomes{{.error = error.what()}});
    }
    mailbox_->finished_ = true;
    return 0;
}

bool Worker::poll() {
    constexpr std::size_t last_words = 4096;
    const Pulse& pulse = mailbox_->pulse;
    idle_looks_ += pulse.in_game ? 0 : 1; // Only the game's own time counts against it.
    if (!process_.ended() && watchdog_.barks(static_cast<std::uint64_t>(pulse.tick) + idle_looks_)) {
        hung_ = true;
        process_.stop();
    }
    const bool ended = process_.ended();
    std::string& output = process_.received;
    output.erase(0, output.size() - std::min(output.size(), last_words));
    return ended;
}

Outcomes Worker::finish() {
    for (Process* const watched = &process_; !poll();) Process::wait_briefly({&watched, 1});
    Outcomes outcomes = decode_outcomes({mailbox_->bytes_.data(), mailbox_->size_});
    Outcome& last = outcomes.empty() ? outcomes.emplace_back() : outcomes.back();
    if (!mailbox_->finished_) {
        last.ticks = mailbox_->pulse.tick;
        last.note(hung_ ? watchdog_.ending() : Ending{Ending::Cause::crashed, process_.how_it_ended()});
    }
    for (Failure& failure : last.failures)
        if (failure.name.starts_with("SIG") && failure.type == Failure::Type::crash && failure.site.empty())
            failure.site = crash_site_in(process_.received);
    return outcomes;
}

void Crew::start(const Task& task) {
    while (running_ >= jobs_) wait();
    slots_.push_back({std::make_unique<Worker>(task)});
    ++running_;
}

Outcomes Crew::take_oldest() {
    while (slots_.front().worker) wait();
    Outcomes outcomes = std::move(slots_.front().outcomes);
    slots_.pop_front();
    return outcomes;
}

void Crew::wait() {
    std::vector<Process*> processes;
    for (const Slot& slot : slots_)
        if (slot.worker) processes.push_back(&slot.worker->process());
    Process::wait_briefly(processes);
    while_waiting_();
    for (Slot& slot : slots_) {
        if (!slot.worker || !slot.worker->poll()) continue;
        slot.outcomes = std::exchange(slot.worker, nullptr)->finish();
        --running_;
    }
}

} // namespace tickreel::hunt
