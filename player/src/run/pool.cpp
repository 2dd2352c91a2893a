#include "run/pool.hpp"
#include "judge/compare.hpp"
#include "run/process.hpp"
#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/vector.hpp>
#include <list>
#include <sstream>
#include <sys/mman.h>
#include <tickreel/files.hpp>
#include <unistd.h>

namespace tickreel {

template <class Ar> void serialize(Ar& ar, Difference& d) {
    ar(d.path, d.expected, d.actual, d.remark, d.is_event);
}
template <class Ar> void serialize(Ar& ar, Differences& d) { ar(d.tick, d.listed, d.count); }
template <class Ar> void serialize(Ar& ar, BrokenInvariant& b) { ar(b.name, b.tick, b.entities); }
template <class Ar> void serialize(Ar& ar, Verdict::Finding& f) { ar(f.tick, f.text); }
template <class Ar> void serialize(Ar& ar, Verdict& v) {
    ar(v.status, v.error, v.findings, v.differences, v.broken, v.notes, v.ticks, v.acceptable, v.rewritten,
       v.actual_reel);
}

namespace {

void send(int pipe, const Verdict& verdict, bool final) {
    std::ostringstream stream;
    cereal::BinaryOutputArchive{stream}(verdict, final);
    const std::string message = stream.str();
    for (std::string_view left = message; !left.empty();) {
        const ssize_t size = write(pipe, left.data(), left.size());
        if (size < 0 && errno != EINTR) return;
        left.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(size, 0)));
    }
}

/// Reads the last whole message, and returns whether it was the final one.
bool receive(const std::string& messages, Verdict& verdict) {
    std::istringstream stream(messages);
    bool final = false;
    try {
        while (stream.peek() != EOF) {
            Verdict next;
            cereal::BinaryInputArchive{stream}(next, final);
            verdict = std::move(next);
        }
    } catch (const cereal::Exception&) {
        return false;
    }
    return final;
}

struct Unmap {
    void operator()(Pulse* pulse) const { munmap(pulse, sizeof(Pulse)); }
};

std::unique_ptr<Pulse, Unmap> shared_pulse() {
    void* memory = mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    return std::unique_ptr<Pulse, Unmap>(new (memory) Pulse);
}

class Worker {
public:
    Worker(std::size_t place, const std::filesystem::path& reel, const Scratch& all, double timeout,
           const std::function<void(Job&)>& work)
        : index(place), reel_(reel), scratch_(all, std::to_string(place)), watchdog_(timeout),
          process([&](int pipe) { return run(pipe, work); }, false) {}

    /// The verdict, once there is one.
    std::optional<Verdict> poll() {
        idle_looks_ += pulse_->in_game ? 0 : 1; // Only the game's own time counts against it.
        const bool hung = watchdog_.barks(static_cast<std::uint64_t>(pulse_->tick) + idle_looks_);
        if (hung) process.stop();
        if (!process.ended()) return {};

        Verdict verdict;
        if (!receive(process.received, verdict))
            add_failure(verdict, pulse_->tick,
                        hung ? watchdog_.ending() : Ending{Ending::Cause::crashed, process.how_it_ended()});
        verdict.reel = reel_.string();
        return verdict;
    }

    [[nodiscard]] TickNumber tick() const { return pulse_->tick; }

    std::size_t index;

private:
    int run(int pipe, const std::function<void(Job&)>& work) {
        Verdict verdict;
        Job job{reel_, scratch_, *pulse_, verdict, [&] { send(pipe, verdict, false); }};
        try {
            work(job);
        } catch (const Interrupted&) {
            verdict.fail("interrupted");
        } catch (const std::exception& error) {
            verdict.fail(error.what());
        }
        send(pipe, verdict, true);
        return 0;
    }

    std::filesystem::path reel_;
    Scratch scratch_;
    std::unique_ptr<Pulse, Unmap> pulse_ = shared_pulse();
    Watchdog watchdog_;
    std::uint64_t idle_looks_ = 0;

public:
    Process process; ///< Last, since it forks.
};

} // namespace

void judge_each(std::span<const std::filesystem::path> reels, const PoolSettings& settings,
                const std::function<void(Job&)>& work, const std::function<void(Verdict)>& done) {
    const Interrupts interrupts;
    const Scratch scratch;
    std::list<Worker> workers;
    std::map<std::size_t, Verdict> waiting;
    for (std::size_t started = 0, reported = 0; reported < reels.size();) {
        for (; started < reels.size() && workers.size() < settings.jobs; ++started)
            workers.emplace_back(started, reels[started], scratch, settings.timeout, work);

        std::vector<Process*> processes;
        for (Worker& worker : workers) processes.push_back(&worker.process);
        Process::wait_briefly(processes);
        if (Interrupts::pending()) throw Interrupted();
        if (settings.on_progress) settings.on_progress(workers.front().index, workers.front().tick());

        workers.remove_if([&](Worker& worker) {
            std::optional<Verdict> verdict = worker.poll();
            if (verdict) waiting.emplace(worker.index, std::move(*verdict));
            return verdict.has_value();
        });
        for (; waiting.contains(reported); ++reported) done(std::move(waiting.extract(reported).mapped()));
    }
}

} // namespace tickreel
