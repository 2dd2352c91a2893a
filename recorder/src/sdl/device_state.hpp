#pragma once

#include <SDL.h>
#include <array>
#include <map>
#include <optional>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// The keyboard, mouse and controllers, as the recorded events leave them.
struct DeviceState {
    void apply(const SDL_Event& event);

    /// The event that a key going down or up makes, on a US keyboard.
    [[nodiscard]] SDL_Event key_event(SDL_Scancode key, bool down) const;
    /// The event that a change to `key.*` or `mouse.*` makes, if it changes anything. Throws `BadInput`.
    [[nodiscard]] std::optional<SDL_Event> event_for(const Assignment& change) const;

    /// An axis, button or hat, by the type of the event that moves it. For a button, that is its press.
    [[nodiscard]] int control(Uint32 type, SDL_JoystickID stick, int index) const;

    std::array<Uint8, SDL_NUM_SCANCODES> keys{};
    Uint16 modifiers = KMOD_NONE;
    SDL_Point pointer{}, travel{}; ///< `travel` sums the motion until someone resets it.
    Uint32 buttons = 0;
    bool is_relative = false;

private:
    [[nodiscard]] std::optional<SDL_Event> mouse_event(std::string_view part, const std::string& value) const;

    std::map<std::tuple<Uint32, SDL_JoystickID, int>, int> controls_;
};

} // namespace tickreel
