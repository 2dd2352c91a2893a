#pragma once

#include "sdl/device_state.hpp"
#include "session/recording.hpp"

namespace tickreel {

/// SDL's input, a tick at a time. What a person does reaches the game by way of its recorded form, so a
/// replay gives the game just what the recording did.
class SdlInput {
public:
    SdlInput(Recording& recording, const std::string& bookmark_key);

    /// The tick's events on the first call in a tick, and none after that.
    std::vector<SDL_Event> pump(Uint32 timestamp);

    /// Told of each poll that finds nothing. True if the game waits in a loop of its own, such as a pause,
    /// where only the next tick can bring it input.
    bool is_waiting();

    /// In the window's coordinates, which an event's are not if the renderer scales.
    Uint32 mouse(int* x, int* y);
    Uint32 relative_mouse(int* x, int* y);

    /// An axis, button or hat: as the events imply, unless `measure()` said otherwise when recorded.
    template <class Measure>
    int control(std::string_view name, Uint32 type, int stick, int index, Measure measure) {
        return outside(control_name(name, stick, index), state.control(type, stick, index), measure);
    }

    DeviceState state;
    /// Events that the game pushed on SDL's real queue. They are no input: a replay pushes them again.
    std::vector<SDL_Event> own_events;

private:
    template <class Measure> int outside(const std::string& name, int implied, Measure measure) {
        return recording_.attempt([&] { return recording_.feed().outside(name, implied, measure); });
    }

    static std::string control_name(std::string_view name, int stick, int index);
    std::vector<SDL_Event> drain();
    void record(std::vector<SDL_Event> events);
    void pass_on_pushed(std::span<const SDL_Event> real, std::span<const SDL_Event> delivered);
    void offer_to_bot();

    Recording& recording_;
    SDL_Scancode bookmark_key_ = SDL_SCANCODE_UNKNOWN;
    TickNumber pumped_ = 0;
    int bookmarks_ = 0;
    std::uint64_t empty_polls_ = 0, first_empty_poll_ = 0; ///< Of this tick. The latter is in milliseconds.
};

} // namespace tickreel
