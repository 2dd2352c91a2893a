#include "sdl/device_state.hpp"
#include "sdl/event_text.hpp"
#include "sdl/keys.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/recorder/inputs.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

template <class T> T parsed(const std::string& text) {
    T value{};
    scalar_of(value).assign(text);
    return value;
}

Uint16 modifier_of(SDL_Scancode key) {
    constexpr std::array<Uint16, 8> from_left_ctrl{KMOD_LCTRL, KMOD_LSHIFT, KMOD_LALT, KMOD_LGUI,
                                                   KMOD_RCTRL, KMOD_RSHIFT, KMOD_RALT, KMOD_RGUI};
    return key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI ? from_left_ctrl[key - SDL_SCANCODE_LCTRL]
                                                                 : 0;
}

} // namespace

void DeviceState::apply(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        keys.at(event.key.keysym.scancode) = event.key.state;
        modifiers = event.key.keysym.mod;
        break;
    case SDL_MOUSEMOTION:
        pointer = {event.motion.x, event.motion.y};
        travel = {travel.x + event.motion.xrel, travel.y + event.motion.yrel};
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
        const Uint32 bit = 1U << ((event.button.button - 1U) % 32);
        buttons = event.type == SDL_MOUSEBUTTONDOWN ? buttons | bit : buttons & ~bit;
        pointer = {event.button.x, event.button.y};
        break;
    }
    case SDL_JOYAXISMOTION:
    case SDL_CONTROLLERAXISMOTION:
        controls_[{event.type, event.jaxis.which, event.jaxis.axis}] = event.jaxis.value;
        break;
    case SDL_JOYHATMOTION:
        controls_[{event.type, event.jhat.which, event.jhat.hat}] = event.jhat.value;
        break;
    case SDL_JOYBUTTONDOWN:
    case SDL_CONTROLLERBUTTONDOWN:
        controls_[{event.type, event.jbutton.which, event.jbutton.button}] = 1;
        break;
    case SDL_JOYBUTTONUP:
    case SDL_CONTROLLERBUTTONUP:
        controls_[{event.type - 1, event.jbutton.which, event.jbutton.button}] = 0;
        break;
    default: break;
    }
}

int DeviceState::control(Uint32 type, SDL_JoystickID stick, int index) const {
    const auto found = controls_.find({type, stick, index});
    return found != controls_.end() ? found->second : 0;
}

SDL_Event DeviceState::key_event(SDL_Scancode key, bool down) const {
    SDL_Event event = to_sdl_event({down ? "key_down" : "key_up"});
    const auto held =
        static_cast<Uint16>(down ? modifiers | modifier_of(key) : modifiers & ~modifier_of(key));
    event.key.keysym = {key, usual_keycode(key), held};
    return event;
}

std::optional<SDL_Event> DeviceState::mouse_event(std::string_view part, const std::string& value) const {
    if (part == "x" || part == "y") {
        SDL_Event event = to_sdl_event({"motion"});
        SDL_MouseMotionEvent& motion = event.motion;
        motion.x = part == "x" ? parsed<std::int16_t>(value) : pointer.x;
        motion.y = part == "y" ? parsed<std::int16_t>(value) : pointer.y;
        motion.xrel = motion.x - pointer.x;
        motion.yrel = motion.y - pointer.y;
        motion.state = buttons;
        return motion.xrel != 0 || motion.yrel != 0 ? std::optional(event) : std::nullopt;
    }
    constexpr std::array<std::string_view, 5> names{"left", "middle", "right", "x1", "x2"};
    const auto index = static_cast<std::size_t>(std::ranges::find(names, part) - names.begin());
    if (index == names.size()) throw Error("the mouse has x, y, left, middle, right, x1 and x2");
    const bool down = parsed<bool>(value);
    if (down == ((buttons >> index & 1) != 0)) return {};
    SDL_Event event = to_sdl_event({down ? "button_down" : "button_up"});
    event.button.button = static_cast<Uint8>(index + 1);
    event.button.clicks = 1;
    event.button.x = pointer.x;
    event.button.y = pointer.y;
    return event;
}

std::optional<SDL_Event> DeviceState::event_for(const Assignment& change) const {
    try {
        const std::string part = change.name.substr(change.name.find('.') + 1);
        if (change.name.starts_with("mouse.")) return mouse_event(part, change.value);
        const SDL_Scancode key = key_named(part);
        const bool down = parsed<bool>(change.value);
        return down != (keys[key] != 0) ? std::optional(key_event(key, down)) : std::nullopt;
    } catch (const Error& error) {
        throw BadInput(change.name, fmt::format("{}: {}", printable(change.name), error.what()));
    }
}

} // namespace tickreel
