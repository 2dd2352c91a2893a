#pragma once

#include "session/feed.hpp"
#include "session/observer.hpp"
#include "setup_source.hpp"
#include "tape.hpp"
#include <atomic>
#include <chrono>
#include <csignal>

namespace tickreel {

/// One run of a game that keeps its loop, from inputs to reel. `Session` and the preload library drive it.
/// It cannot return to tickreel, so at the end of the run, or on trouble, it ends the process.
class Recording {
public:
    /// Writes tick 0 and begins tick 1. The game is named after the program if the request has no name.
    Recording(Request request, std::string_view way_in);
    ~Recording();
    Recording(const Recording&) = delete;
    Recording& operator=(const Recording&) = delete;

    [[nodiscard]] const Request& request() const { return request_; }
    [[nodiscard]] const Setup& setup() const { return setup_; }
    [[nodiscard]] Feed& feed() { return *feed_; }
    [[nodiscard]] detail::Observer& observer() { return observer_; }
    [[nodiscard]] Tape& tape() { return *tape_; }
    [[nodiscard]] bool headless() const { return request_.driver != Request::Driver::person; }

    /// Whether a person, the viewer or an audit needs the game to draw for real.
    [[nodiscard]] bool wants_pixels() const;
    /// Where this tick's picture goes, if one is wanted.
    [[nodiscard]] std::optional<std::filesystem::path> picture_file() const;

    /// The tick's length in seconds, given what was measured.
    double dt(double measured);
    void bookmark(std::string_view name);
    void note(Fact fact) { source_->news.push_back(std::move(fact)); }

    /// Ends this tick and begins the next.
    void tick();
    /// Ends this tick as the last. Throws `Error`.
    void end_tick();
    [[nodiscard]] bool may_close() const;
    /// After Ctrl-C, closes the reel, and runs the game's own handler or ends the process. `tick` does it
    /// too.
    void stop_if_asked();
    [[nodiscard]] bool stopping() const { return stopping_; }
    /// The game is leaving. The tick that it did not end is dropped, unless it failed there: by leaving
    /// from an exception's handler, or by its exit status, which may become known only later.
    void close(std::optional<int> status = {});
    /// The game has failed in this tick.
    void close_crashed(const std::string& how) { close_failed({Ending::Cause::crashed, how}); }

    /// Gives up, with a message for the user.
    [[noreturn]] void fail(std::string_view why) const;

    /// Runs `work`, and gives up if it throws an `Error`. The game's loop is no place for one.
    template <class Work> decltype(auto) attempt(Work work) const {
        try {
            return work();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    /// Runs one of the game's signal handlers.
    void (*raise_in_game)(int signal) = [](int signal) { std::raise(signal); };

private:
    [[nodiscard]] bool by_itself() const { return request_.error_file.empty(); }
    void next_tick();
    void require_inputs_used() const;
    [[nodiscard]] Frame unfinished_frame() const;
    void keep_dropped_tick() const;
    void close_failed(const Ending& ending);
    void finish(const Ending& ending);

    Request request_;
    std::shared_ptr<Setup::Source> source_;
    Setup setup_;
    detail::Observer observer_;
    std::optional<Feed> feed_;
    std::optional<Tape> tape_;
    int process_;
    std::chrono::steady_clock::time_point tick_start_; ///< Only of a game that records by itself.
    std::atomic<bool> stopping_ = false;
};

/// For trouble before there is a `Recording`.
[[noreturn]] void give_up(const Request& request, std::string_view why);

} // namespace tickreel
