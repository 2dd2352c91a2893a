#include "session/fields.hpp"
#include "session/playtest.hpp"
#include <chrono>
#include <fmt/format.h>
#include <random>
#include <tickreel/recorder/claim.hpp>
#include <tickreel/session.hpp>

namespace tickreel {
namespace {

std::uint64_t random_seed() {
    std::random_device device;
    const std::uint64_t high = device();
    return high << 32 | device();
}

std::optional<Request> request_for(const SessionOptions& options) {
    if (detail::observer != nullptr) return {}; // The preload library replays a reel of its own.
    constinit static bool has_served = false;
    if (has_served) {
        report_error({}, "the recording has ended with the first Session: make one for the whole run");
        return {};
    }
    std::optional<Request> request;
    try {
        request = find_request();
    } catch (const Error& error) {
        give_up({}, error.what());
    }
    if (request && claim(*request)) {
        keep_claim();
        has_served = true;
        return request;
    }
    if (options.record_to.empty()) return {};
    request = playtest_request(options.record_to, random_seed());
    watch_over(request->output);
    return request;
}

} // namespace

struct Session::Visitors {
    explicit Visitors(Recording& recording)
        : outside(recording, false), player(recording, true), loader(recording) {}

    FieldSampler outside, player;
    FieldLoader loader;
    int exceptions_before = std::uncaught_exceptions();
};

Session::Session(SessionOptions options) : options_(std::move(options)) {
    if (options_.tick_rate == 0) throw Error("a Session's tick_rate must be 1 or more");
    std::optional<Request> request = request_for(options_);
    seed_ = request ? request->header.seed : random_seed();
    if (!request) return;
    if (!options_.name.empty()) request->header.game = options_.name;
    request->header.tick_rate = options_.tick_rate;
    recording_ = std::make_unique<Recording>(std::move(*request), way_session);
    visitors_ = std::make_unique<Visitors>(*recording_);
    headless_ = recording_->headless();
    wants_picture_ = recording_->wants_pixels();
}

Session::~Session() {
    if (recording_ && std::uncaught_exceptions() > visitors_->exceptions_before)
        recording_->close_crashed("an exception");
}

void Session::end_tick() {
    if (before_tick_) before_tick_(*recording_);
    recording_->tick();
}

double Session::measure_dt() {
    const std::int64_t now =
        std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    dt_ = last_measured_ ? static_cast<double>(now - *last_measured_) / 1e9 : 1.0 / options_.tick_rate;
    last_measured_ = now;
    if (recording_) dt_ = recording_->dt(dt_);
    dt_is_known_ = true;
    return dt_;
}

void Session::read_option(const std::function<void(const Setup&)>& read) const {
    recording_->attempt([&] { read(recording_->setup()); });
}

void Session::add_bookmark(std::string_view name) { recording_->bookmark(name); }
bool Session::is_live() const { return recording_->feed().live(); }
bool Session::is_given(const std::string& path) const { return recording_->feed().is_given(path); }
InputVisitor& Session::loader() { return visitors_->loader; }

InputVisitor& Session::sampler(Source source) {
    return source == Source::player ? visitors_->player : visitors_->outside;
}

} // namespace tickreel
