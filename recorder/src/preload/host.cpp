#include "preload/host.hpp"
#include <algorithm>
#include <dlfcn.h>
#include <fmt/format.h>
#include <pthread.h>
#include <tickreel/recorder/claim.hpp>

namespace tickreel::preload {
namespace {

std::string variable(const char* name, const char* otherwise = "") {
    const char* value = std::getenv(name);
    return value != nullptr ? value : otherwise;
}

/// The locale decides what text a game draws.
void settle_locale(Host& host) {
    for (const char* name :
         {"LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "LC_NUMERIC", "LC_TIME"}) {
        const std::string value =
            host.outside("env." + std::string(name), std::string(), [&] { return variable(name); });
        // A name with a slash would have libc load a file of the reel's choosing.
        if (value.empty() || value.find('/') != std::string::npos)
            unsetenv(name);
        else
            setenv(name, value.c_str(), 1);
    }
}

std::optional<Request> request_for_this_process() {
    // A wrapper has no SDL2, and leaves the request to its game.
    if (dlsym(RTLD_NEXT, "SDL_RenderPresent") == nullptr) return {};
    const bool serves_itself = survey_modules();
    std::optional<Request> request = find_request();
    if (!request || (request->replay.empty() ? serves_itself : request->header.way_in != way_preload))
        return {};
    return claim(*request) ? request : std::nullopt;
}

int exit_status = 0;

void begin_exit() {
    this_thread.in_hook = true;
    if (host != nullptr) host->close(exit_status);
}

[[gnu::constructor]] void start() {
    std::optional<Request> request;
    try {
        request = request_for_this_process();
        if (!request) return;
        if (!request->header.options.empty()) throw Error("an unmodified game has no options to --set");
        if (request->driver != Request::Driver::person)
            for (const auto& [name, value] : headless_sdl_variables()) setenv(name.c_str(), value.c_str(), 1);
        // The recording closes at exit, between these two. A library of the game's may save files after it.
        std::atexit([] { this_thread.in_hook = false; });
        auto* const started = new Host(*request);
        std::atexit(begin_exit);
        settle_locale(*started);
        this_thread.is_game_thread = true;
        pthread_atfork(nullptr, nullptr, [] { host = nullptr; });
        host = started;
    } catch (const std::exception& error) {
        give_up(request.value_or(Request{}), error.what());
    }
}

} // namespace

Host* host = nullptr;
constinit thread_local ThreadState this_thread;

Host::Host(const Request& request)
    : recording(request, way_preload), clock(recording),
      input(recording, variable("TICKREEL_BOOKMARK_KEY", "F8")), files(recording),
      screen(recording, files.history().last_pixel_read) {
    recording.raise_in_game = [](int signal) { call_game(std::raise, signal); };
}

void Host::present(SDL_Window* window) {
    screen.present(window, windows.size(window));
    end_tick();
}

void Host::pump() {
    using namespace std::chrono_literals;
    const Nanos now = clock.read();
    if (pump_moments_ == 0) first_pump_ = now;
    if (std::exchange(last_pump_, now) != now || pump_moments_ == 0) ++pump_moments_;
    // A second look after a sleep is usual within a frame. A third is a game that waits for something.
    if (pump_moments_ >= 3 && now - first_pump_ >= 16ms) {
        end_tick();
        pump_moments_ = 1;
        first_pump_ = last_pump_ = clock.now();
    }
    for (const SDL_Event& event : input.pump(clock.milliseconds())) {
        windows.apply(event);
        if (SDL_EventState(event.type, SDL_QUERY) != SDL_IGNORE) events.push(event);
    }
    for (const SDL_Event& event : std::exchange(input.own_events, {})) events.push(event);
}

void Host::end_tick() {
    if (!std::exchange(claim_is_kept_, true)) {
        keep_claim();
        // Registered before `main`, it would run only after `begin_exit`.
        on_exit([](int status, void* /*nothing*/) { exit_status = status; }, nullptr);
    }
    files.flush();
    recording.attempt([&] { screen.observe(); });
    recording.tick();
    pump_moments_ = 0;
    clock.begin_tick();
}

void Host::close(int status) {
    if (!recording.may_close()) return;
    files.flush();
    // A file that the game saves on its way out is embedded only now, so this tick cannot be dropped.
    if (status == 0 && std::ranges::any_of(recording.feed().input().events, is_content_event))
        recording.attempt([&] {
            screen.observe();
            recording.end_tick();
        });
    recording.close(status);
}

void Host::caveat(const std::string& text) {
    if (caveats_.insert(text).second) recording.note({Fact::Topic::caveat, text, ""});
}

void Host::refuse_drawing(std::string_view how) const {
    recording.fail(fmt::format("the game draws with {}, which the preload library cannot see: give it a "
                               "tickreel::Session, or choose its SDL renderer if it has one",
                               how));
}

void refuse_thread(const char* function) {
    host->recording.fail(fmt::format("the game calls {} on a second thread, and gameplay on several threads "
                                     "cannot be replayed",
                                     function));
}

} // namespace tickreel::preload

void* tickreel_preload_observer_v1(const char* layout) {
    using namespace tickreel;
    if (preload::host == nullptr) return nullptr;
    if (layout != detail::observer_layout())
        preload::host->recording.fail(
            fmt::format("the game is built with tickreel {}, and the preload library is of "
                        "{}: use one version, and one C++ library, for both",
                        layout, detail::observer_layout()));
    return &preload::host->recording.observer();
}
