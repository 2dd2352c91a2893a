#include "run/runner.hpp"
#include "judge/summary.hpp"
#include "run/child.hpp"
#include "run/process.hpp"
#include <cstring>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/claim.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/writer.hpp>
#include <tickreel/state/literal.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

namespace fs = std::filesystem;

class LinkedRun final : public TickSource {
public:
    LinkedRun(const Program& program, const Request& request, Pulse& pulse)
        : simulation_(program, request), pulse_(pulse) {
        pulse_.tick = 0;
        simulation_.before_step = [this](const Frame& frame) {
            pulse_.tick.store(frame.tick, std::memory_order_relaxed);
        };
    }

    [[nodiscard]] const Header& header() const override { return simulation_.header(); }
    [[nodiscard]] const Ending& ending() const override { return simulation_.ending(); }

    const Frame* next() override {
        pulse_.in_game.store(true, std::memory_order_relaxed);
        const Frame* frame = simulation_.next();
        pulse_.in_game.store(false, std::memory_order_relaxed);
        return frame;
    }

private:
    Simulation simulation_;
    Pulse& pulse_;
};

/// A crash takes the states of its last chunk with it. A second run, stopped short of it, supplies them.
class MendedRun final : public TickSource {
public:
    MendedRun(const fs::path& crashed, const fs::path& stopped)
        : crashed_(crashed, ReelReader::Depth::scenes), stopped_(stopped, ReelReader::Depth::scenes) {}

    [[nodiscard]] const Header& header() const override { return crashed_.header(); }
    [[nodiscard]] const Ending& ending() const override { return crashed_.ending(); }

    const Frame* next() override {
        const Frame* frame = crashed_.next();
        if (frame == nullptr || frame->state != nullptr) return frame;
        const Frame* again = stopped_.seek(frame->tick);
        return again != nullptr ? again : frame;
    }

private:
    ReelReader crashed_, stopped_;
};

/// A child never sees the expected states.
void copy_inputs(const fs::path& from, const fs::path& to) {
    ReelReader reel(from, ReelReader::Depth::inputs);
    ReelWriter inputs(to, reel.header());
    while (const Frame* frame = reel.next()) inputs.add({frame->tick, frame->input, frame->facts});
    inputs.finish({});
}

/// Signals the game itself, which may be behind a wrapper. False if no process has claimed the request.
bool signal_claimant(const Request& request, int signal) {
    const std::optional<int> game = claimant(request);
    return game && kill(*game, signal) == 0;
}

/// Returns how the process ended, in case it has not closed its reel.
Ending supervise(Process& process, const Request& request, double timeout,
                 const std::function<void()>& on_wait) {
    constexpr double time_to_close = 3, time_to_begin = 10;
    const Interrupts interrupts;
    Watchdog watchdog(timeout);
    Watchdog reminder(request.driver == Request::Driver::person ? time_to_begin : 0);
    bool asked_to_stop = false;
    for (Process* const watched = &process; !process.ended() || claimant(request);
         Process::wait_briefly({&watched, 1})) {
        if (Interrupts::pending() && !std::exchange(asked_to_stop, true)) {
            if (request.driver == Request::Driver::nobody) throw Interrupted();
            if (!signal_claimant(request, SIGTERM)) process.send(SIGTERM);
            watchdog = Watchdog(time_to_close);
        }
        if (on_wait) on_wait();
        std::error_code not_yet;
        if (reminder.barks(0)) {
            reminder = Watchdog(0);
            if (!fs::exists(request.output, not_yet))
                fmt::print(stderr, "The game is not recording yet: {}.\n", why_nothing_is_recorded());
        }
        if (watchdog.barks(fs::file_size(journal_path(request.output), not_yet))) {
            // Not asked: a tick that ended just then would close the reel as complete.
            signal_claimant(request, SIGKILL);
            if (!process.ended()) process.send(SIGKILL);
            process.stop();
            return watchdog.ending();
        }
    }
    return {Ending::Cause::crashed, process.how_it_ended()};
}

/// For a game that has died after its `Session` closed the reel in mid-tick.
void add_dropped_tick(const Request& request, const Ending& ending) {
    const Summary reel(request.output);
    ReelReader dropped(dropped_tick_file(request), ReelReader::Depth::inputs);
    if (const Frame* frame = dropped.next(); frame != nullptr && reel.ending.complete())
        add_fatal_tick(request.output, {reel.last_tick + 1, frame->input, frame->facts}, ending);
}

void require_stepped(const Request& request) {
    if (request.header.way_in != way_stepped)
        throw Error(
            fmt::format("the reel is of {}, a game that keeps its own loop: give its command after --",
                        quote(request.header.game)));
}

} // namespace

std::function<void()> Pulse::following(const Request& request) {
    // Seldom, since it goes through the header of every chunk.
    constexpr double gap = 0.5;
    return [this, reel = request.output, due = Watchdog(gap)]() mutable {
        if (!due.barks(0)) return;
        due = Watchdog(gap);
        tick = tick_written(reel).value_or(0);
    };
}

int Runner::start_child(const Request& request, const Options& environment) const {
    for (const auto& [name, value] : environment) setenv(name.c_str(), value.c_str(), 1);
    std::vector<char*> arguments;
    arguments.reserve(command_.size() + 1);
    for (const std::string& argument : command_) arguments.push_back(const_cast<char*>(argument.c_str()));
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());
    const std::string why = std::strerror(errno);
    write_file(request.error_file, fmt::format("cannot run {}: {}", printable(command_[0]), why));
    return 2;
}

void Runner::record(Request request, const Scratch& scratch, const std::function<void()>& on_wait) const {
    request.error_file = scratch / "error";
    const fs::path request_file = scratch / "request";
    Options environment;
    if (is_child()) {
        environment = child_environment(command_[0], request);
        environment[request_variable] = request_file;
        fs::remove_all(private_folder(request));
        fs::create_directory(private_folder(request));
        if (!request.replay.empty()) {
            copy_inputs(request.replay, scratch / "inputs");
            request.replay = scratch / "inputs";
        }
        write_file(request_file, as_text(encode_request(request)));
    } else {
        require_stepped(request);
    }
    // A person may pause, or use a debugger, and needs the terminal.
    const bool unattended = request.driver != Request::Driver::person;
    Process process(
        [&](int /*pipe*/) {
            return is_child() ? start_child(request, environment) : serve(program_, request);
        },
        unattended);
    const Ending ending = supervise(process, request, unattended ? timeout_ : 0, on_wait);

    if (fs::exists(request.error_file)) {
        const std::string message = read_file(request.error_file);
        fs::remove(request.error_file);
        throw Error(message.empty() ? "the game could not record, nor write down why: is the disk full?"
                                    : message);
    }
    if (!fs::exists(request.output))
        throw Error(fmt::format("{} recorded nothing ({}): {}",
                                is_child() ? printable(command_[0]) : "the game", ending.detail,
                                why_nothing_is_recorded()));
    if (fs::exists(journal_path(request.output)))
        fold_journal(request.output, ending);
    else if (ending.cause == Ending::Cause::crashed && process.has_faulted() &&
             fs::exists(dropped_tick_file(request)))
        add_dropped_tick(request, ending);
}

std::unique_ptr<TickSource> Runner::replay(Request request, const Scratch& scratch, Pulse& pulse) const {
    request.header.with_scene = false;
    if (is_child()) return replay_child(std::move(request), scratch, &pulse);
    require_stepped(request);
    return std::make_unique<LinkedRun>(program_, request, pulse);
}

std::unique_ptr<TickSource> Runner::replay_child(Request request, const Scratch& scratch,
                                                 Pulse* pulse) const {
    const fs::path first = request.output = scratch / "actual";
    record(request, scratch, pulse != nullptr ? pulse->following(request) : nullptr);
    ReelReader outcome(first, ReelReader::Depth::inputs);
    TickNumber last_tick = 0;
    while (const Frame* frame = outcome.next()) last_tick = frame->tick;
    if (!outcome.ending().game_failed() || last_tick == 0)
        return std::make_unique<ReelReader>(first, ReelReader::Depth::scenes);

    request.output = scratch / "stopped";
    request.last_tick = last_tick - 1;
    record(request, scratch);
    return std::make_unique<MendedRun>(first, request.output);
}

} // namespace tickreel
