#include "session/recording.hpp"
#include <algorithm>
#include <cmath>
#include <csignal>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/claim.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

Recording* current = nullptr;
volatile std::sig_atomic_t stop_signal = 0;

void ask_to_stop(int signal) {
    stop_signal = signal;
    std::signal(signal, SIG_DFL); // A game that is stuck yields to the second.
}

/// A game that records by itself keeps its handlers: the reel is closed when they make it exit.
void catch_stop_signals(bool by_itself) {
    for (const int signal : {SIGINT, SIGTERM})
        if (const auto before = std::signal(signal, ask_to_stop); by_itself && before != SIG_DFL)
            std::signal(signal, before);
}

/// Exit handlers are skipped: in mid-loop the game does not expect them, and they might save its files.
[[noreturn]] void leave(int status) {
    std::fflush(nullptr);
    std::_Exit(status);
}

void report(const Request& request, std::string_view message) {
    if (!(std::ofstream(request.error_file, std::ios::binary) << message << std::flush))
        fmt::print(stderr, "tickreel: {}\n", message);
}

std::string program_name() {
#ifdef __GLIBC__
    return program_invocation_short_name;
#else
    return "game";
#endif
}

} // namespace

void give_up(const Request& request, std::string_view why) {
    report(request, why);
    leave(2);
}

Recording::Recording(Request request, std::string_view way_in)
    : request_(std::move(request)),
      source_(std::make_shared<Setup::Source>(Setup::Source{request_.header, request_.assets})),
      setup_(source_), observer_(request_.header.with_scene), process_(getpid()) {
    Header& header = source_->header;
    if (!request_.replay.empty() && header.way_in != way_in)
        fail(fmt::format("the reel's way in is {}, and this game's is {}", quote(header.way_in),
                         quote(way_in)));
    header.way_in = way_in;
    if (header.game.empty()) header.game = program_name();
    attempt(
        [&] { feed_.emplace(request_, [this] { write([&] { writer_->amend_journal(feed_->input()); }); }); });
    write([&] { writer_.emplace(request_.output, header); });

    current = this;
    detail::observer = &observer_;
    [[maybe_unused]] static const int once = std::atexit([] {
        if (current != nullptr) current->close();
    });
    if (request_.driver != Request::Driver::nobody) catch_stop_signals(by_itself());
    observer_.begin(0);
    tick();
}

Recording::~Recording() {
    close();
    current = nullptr;
    detail::observer = nullptr;
}

/// A person's game goes on when the disk is full.
template <class Write> void Recording::write(Write work) {
    if (!writer_ && current == this) return;
    try {
        writing_ = true;
        work();
        writing_ = false;
    } catch (const std::exception& error) {
        if (headless() || (current != this && !by_itself())) fail(error.what());
        writer_.reset();
        fmt::print(stderr, "tickreel: recording has stopped, and the game goes on: {}\n", error.what());
        if (!by_itself()) report(request_, error.what());
    }
}

bool Recording::wants_pixels() const {
    const auto draw = request_.conditions.find("draw");
    return !headless() || !request_.pictures.empty() ||
           (draw != request_.conditions.end() && draw->second == "on");
}

std::optional<std::filesystem::path> Recording::picture_file() const {
    if (request_.pictures.empty() || feed_->tick() < request_.first_picture) return {};
    return request_.pictures / fmt::format("{}.bmp", feed_->tick());
}

double Recording::dt(double measured) {
    constexpr double longest = 1e6;
    const double seconds = attempt([&] {
        return feed_->outside("dt", 1.0 / request_.header.tick_rate,
                              [&] { return std::round(std::clamp(measured, 0.0, longest) * 1e6) / 1e6; });
    });
    if (!(seconds >= 0 && seconds <= longest))
        fail(fmt::format("the input at tick {}: dt is {}, and must be from 0 to {} seconds", feed_->tick(),
                         seconds, longest));
    return seconds;
}

void Recording::bookmark(std::string_view name) {
    const InputEvent event{std::string(bookmark_event), {{"name", std::string(name)}}};
    if (std::ranges::count(feed_->input().events, event) == 0) feed_->add({{}, {event}});
}

void Recording::tick() {
    attempt([&] {
        Frame frame{feed_->tick(), feed_->input(), std::exchange(source_->news, {})};
        observer_.finish(frame);
        write([&] { writer_->add(frame); });
        next_tick();
    });
}

void Recording::stop_if_asked() {
    if (const int signal = stop_signal; signal != 0) {
        finish({});
        if (by_itself()) std::raise(signal); // End as the game would have.
        leave(0);
    }
}

void Recording::next_tick() {
    stop_if_asked();
    if (!feed_->advance()) {
        require_inputs_used();
        finish({});
        leave(0);
    }
    observer_.begin(feed_->tick());
    write([&] { writer_->journal(feed_->input()); });
}

void Recording::require_inputs_used() const {
    const bool cut_short = feed_->replaying() && (request_.last_tick || request_.replay_until);
    if (cut_short || !headless()) return;
    source_->require_options_read();
    // The preload library's values answer SDL calls, which a game is free to drop.
    if (source_->header.way_in != way_preload || request_.replay.empty()) feed_->require_all_read();
}

void Recording::close() {
    // A forked child must leave the reel alone, and so must an exit from a signal handler in mid-write.
    if (!writer_ || writing_ || getpid() != process_) return;
    if (feed_->tick() == 1 && !by_itself()) {
        // The runner reports it, unless a later process of the same command turns out to be the game.
        writer_.reset();
        std::error_code ignored;
        std::filesystem::remove(request_.output, ignored);
        std::filesystem::remove(journal_path(request_.output), ignored);
        return;
    }
    if (!feed_->replaying()) attempt([&] { require_inputs_used(); });
    finish({});
}

void Recording::close_crashed(const std::string& how) {
    write([&] { writer_->add({feed_->tick(), feed_->input(), source_->news}); });
    finish({Ending::Cause::crashed, how});
}

void Recording::finish(const Ending& ending) {
    write([&] { writer_->finish(ending); });
    writer_.reset();
}

void Recording::fail(std::string_view why) const { give_up(request_, why); }

} // namespace tickreel
