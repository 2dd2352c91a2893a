#pragma once

#include "preload/clock.hpp"
#include "preload/event_queue.hpp"
#include "preload/files.hpp"
#include "preload/hook.hpp"
#include "preload/screen.hpp"
#include "preload/windows.hpp"
#include "sdl/sdl_input.hpp"

namespace tickreel::preload {

/// The world as a recorded game sees it. It is never destroyed, since hooks run to the process's very end.
class Host {
public:
    explicit Host(const Request& request);

    /// The game has shown a frame, which ends the tick.
    void present(SDL_Window* window);
    /// Brings the tick's input into the queue. A game that keeps asking and shows nothing gets new ticks.
    void pump();
    /// The game is exiting with this status.
    void close(int status);

    /// As `Feed::outside`.
    template <class T, class Measure> T outside(const std::string& name, T usual, Measure measure) {
        return recording.attempt([&] { return recording.feed().outside(name, std::move(usual), measure); });
    }
    [[nodiscard]] bool live() { return recording.feed().live(); }

    /// Notes, once, something that may keep the game from replaying.
    void caveat(const std::string& text);
    /// Ends the recording, because frames would go unseen.
    [[noreturn]] void refuse_drawing(std::string_view how) const;

    Recording recording;
    Clock clock;
    SdlInput input;
    EventQueue events;
    Windows windows;
    Files files;
    Screen screen;
    /// Whether the game has started a thread or a process, which may end one of its waits.
    bool has_company = false;

private:
    void end_tick();
    /// A file is noted only when the game changes it, and earlier ticks need that, so such a tick is kept.
    bool tick_holds_files();
    /// Acts on Ctrl-C within a tick.
    void stop_if_asked();

    std::set<std::string> caveats_;
    int pump_moments_ = 0; ///< The different times at which the game has pumped in this tick.
    Nanos first_pump_{}, last_pump_{};
    std::optional<Nanos> asked_to_stop_;
    bool claim_is_kept_ = false;
};

} // namespace tickreel::preload
