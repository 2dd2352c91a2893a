#include "session/recording.hpp"
#include "signals.hpp"
#include <algorithm>
#include <cmath>
#include <csignal>
#include <fmt/format.h>
#include <tickreel/recorder/claim.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

Recording* current = nullptr;

/// The tick that the game was in when its reel was closed. Only the exit status tells whether it failed
/// there.
struct DroppedTick {
    std::filesystem::path reel;
    Frame frame;
    int process;
};

std::optional<DroppedTick>& dropped_tick() {
    static auto* const tick = new std::optional<DroppedTick>; // It must outlast every static object.
    return *tick;
}

std::string exit_with(int status) { return fmt::format("exit status {}", status & 0xff); }

void close_at_exit(int status) {
    if (current != nullptr) current->close();
    const std::optional<DroppedTick>& dropped = dropped_tick();
    if (status == 0 || !dropped || dropped->process != getpid()) return;
    try {
        add_fatal_tick(dropped->reel, dropped->frame, {Ending::Cause::crashed, exit_with(status)});
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the game may have moved the closed reel
    }
}

int watch_exit() {
#ifdef __GLIBC__
    return on_exit([](int status, void* /*nothing*/) { close_at_exit(status); }, nullptr);
#else
    return std::atexit([] { close_at_exit(0); });
#endif
}

/// Exit handlers are skipped: in mid-loop the game does not expect them, and they might save its files.
[[noreturn]] void leave(int status) {
    std::fflush(nullptr);
    std::_Exit(status);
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
    report_error(request, why);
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
    attempt([&] {
        feed_.emplace(request_, [this] { attempt([&] { tape_->amend_journal(feed_->input()); }); });
        tape_.emplace(request_, header);
    });

    current = this;
    detail::observer = &observer_;
    [[maybe_unused]] static const int once = watch_exit();
    dropped_tick().reset();
    observer_.begin(0);
    tick();
}

Recording::~Recording() {
    close();
    current = nullptr;
    detail::observer = nullptr;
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
    feed_->add_once({std::string(bookmark_event), {{"name", std::string(name)}}});
}

void Recording::end_tick() {
    Frame frame{feed_->tick(), feed_->input(), std::exchange(source_->news, {})};
    observer_.finish(frame);
    tape_->add(frame);
}

void Recording::tick() {
    attempt([&] {
        end_tick();
        next_tick();
    });
}

void Recording::stop_if_asked() {
    if (stop_signal() == 0 || stopping_.exchange(true)) return;
    finish({});
    // The game ends as it would have. Only a person's has the time to: the runner grants a few seconds.
    const int signal = by_itself() ? restore_default_stop() : restore_stop_handler();
    if (signal != 0) raise_in_game(signal);
    if (signal == 0 || headless()) leave(0);
}

void Recording::next_tick() {
    // By its first frame a game has set its handlers.
    if (feed_->tick() <= 1) survey_signals();
    if (feed_->tick() <= 1 && !by_itself() && request_.driver != Request::Driver::nobody)
        defer_stop_signals();
    if (feed_->tick() == 1 && by_itself()) note_unhandled_stop_signals();
    stop_if_asked();
    if (!feed_->advance()) {
        require_inputs_used();
        finish({});
        leave(0);
    }
    if (by_itself()) tick_start_ = std::chrono::steady_clock::now();
    observer_.begin(feed_->tick());
    tape_->journal(feed_->input());
}

void Recording::require_inputs_used() const {
    const bool cut_short = feed_->replaying() && (request_.last_tick || request_.replay_until);
    if (cut_short || !headless()) return;
    source_->require_options_read();
    // The preload library's values answer SDL calls, which a game is free to drop.
    if (source_->header.way_in != way_preload || request_.replay.empty()) feed_->require_all_read();
}

bool Recording::may_close() const {
    // A forked child must leave the reel alone. After a crash, whoever sees it folds the journal in.
    return tape_->ready() && getpid() == process_ && !in_crash_handler();
}

void Recording::close(std::optional<int> status) {
    using namespace std::chrono_literals;
    if (!may_close()) return;
    const bool is_preloaded = source_->header.way_in == way_preload;
    if (!status && std::current_exception()) {
        close_crashed("an exception");
    } else if (feed_->tick() == 1 && !by_itself() && (is_preloaded || !headless())) {
        // The runner reports an unmodified game, unless a later process of the command is the game.
        tape_->discard();
        if (!is_preloaded) report_error(request_, "the game ended before its first tick");
    } else if (status.value_or(0) != 0) {
        close_crashed(exit_with(*status));
    } else if (by_itself() && in_stop_handler() && std::chrono::steady_clock::now() - tick_start_ > 3s) {
        close_failed({Ending::Cause::hung, "it was stopped"});
    } else {
        if (!feed_->replaying() && feed_->tick() > 1) attempt([&] { require_inputs_used(); });
        finish({});
        if (!status && !in_stop_handler()) keep_dropped_tick();
    }
}

/// This process sees the exit status, and only the runner a fatal signal.
void Recording::keep_dropped_tick() const {
    dropped_tick() = {request_.output, unfinished_frame(), process_};
    if (by_itself()) return;
    try {
        ReelWriter note(dropped_tick_file(request_), source_->header);
        note.add({0, feed_->input(), source_->news});
        note.finish({});
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the reel itself is whole
    }
}

Frame Recording::unfinished_frame() const { return {feed_->tick(), feed_->input(), source_->news}; }

void Recording::close_failed(const Ending& ending) {
    if (!may_close()) return;
    attempt([&] { tape_->add(unfinished_frame()); });
    finish(ending);
}

void Recording::finish(const Ending& ending) {
    attempt([&] { tape_->finish(ending); });
}

void Recording::fail(std::string_view why) const { give_up(request_, why); }

} // namespace tickreel
