#include "preload/host.hpp"
#include "signals.hpp"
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
    std::optional<Request> request = find_request();
    if (!request || (request->replay.empty() ? serves_own_requests() : request->header.way_in != way_preload))
        return {};
    return claim(*request) ? request : std::nullopt;
}

bool has_started = false;
int exit_status = 0;

void begin_exit() {
    this_thread.in_hook = true;
    if (host != nullptr) host->close(exit_status);
}

/// A forked child is not recorded, but it must keep off the real files as its parent does.
void enter_child() {
    game_files->end_fork();
    host = nullptr;
    this_thread.is_game_thread = false;
}

[[gnu::constructor]] void start() {
    has_started = true;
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
        game_files = &started->files;
        pthread_atfork([] { game_files->begin_fork(); }, [] { game_files->end_fork(); }, enter_child);
        host = started;
    } catch (const std::exception& error) {
        give_up(request.value_or(Request{}), error.what());
    }
}

/// The loader would come to this library last, when those of the game's have already opened files and drawn
/// seeds.
void start_ahead_of(const void* library) {
    if (has_started || !is_own_library(library)) return;
    has_started = true;
    // Opening a library runs its constructors now, after those of the libraries that it needs. This one calls
    // SDL without being linked to it, and sdl2-compat finds SDL3 only in its constructor.
    dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_NOLOAD);
    Dl_info self{};
    if (dladdr(&has_started, &self) != 0) dlopen(self.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
}

} // namespace

Host* host = nullptr;
Files* game_files = nullptr;
constinit thread_local ThreadState this_thread;

Host::Host(const Request& request)
    : recording(request, way_preload), clock(recording, [this] { stop_if_asked(); }),
      input(recording, variable("TICKREEL_BOOKMARK_KEY", "F8")), files(recording, clock),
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
    clock.hurries = false;
    recording.tick();
    pump_moments_ = 0;
    clock.begin_tick();
}

bool Host::tick_holds_files() {
    files.flush();
    return std::ranges::count(recording.feed().input().events, file_event, &InputEvent::name) != 0;
}

void Host::stop_if_asked() {
    using namespace std::chrono_literals;
    if (stop_signal() == 0 || recording.stopping()) return;
    // A replay would not stop here, so a tick that must be kept runs to its end, if it has one.
    if (!asked_to_stop_) asked_to_stop_ = clock.now();
    clock.hurries = tick_holds_files() && clock.now() - *asked_to_stop_ < 1min;
    if (!clock.hurries) recording.stop_if_asked();
}

void Host::close(int status) {
    if (!recording.may_close()) return;
    // Before its first frame, a program may yet turn out not to be the game.
    if (tick_holds_files() && status == 0 && recording.feed().tick() > 1)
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

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void __asan_init();

/// The profiler's entry, which each library calls ahead of its static constructors.
extern "C" [[gnu::visibility("default"), gnu::no_sanitize_address]] void __gmon_start__() {
#ifdef __SANITIZE_ADDRESS__
    __asan_init(); // A game that is built without it has not started it yet.
#endif
    tickreel::preload::start_ahead_of(__builtin_return_address(0));
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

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
