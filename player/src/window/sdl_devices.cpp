#include "window/sdl_devices.hpp"

namespace tickreel {
namespace {

template <std::size_t Count>
void set_button(Devices::Buttons<Count>& buttons, std::size_t button, Uint8 state) {
    if (button >= Count) return;
    if (state == SDL_PRESSED && !buttons.down[button]) buttons.went_down.set(button);
    buttons.down[button] = state == SDL_PRESSED;
}

} // namespace

void begin_tick(Devices& devices) {
    devices.keys.went_down.reset();
    devices.mouse_buttons.went_down.reset();
    devices.pad_buttons.went_down.reset();
}

void apply_event(const SDL_Event& event, Devices& devices) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: set_button(devices.keys, event.key.keysym.scancode, event.key.state); break;
    case SDL_MOUSEMOTION:
        devices.mouse_x = event.motion.x;
        devices.mouse_y = event.motion.y;
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        devices.mouse_x = event.button.x;
        devices.mouse_y = event.button.y;
        set_button(devices.mouse_buttons, event.button.button - 1U, event.button.state);
        break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event.cdevice.which); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        set_button(devices.pad_buttons, event.cbutton.button, event.cbutton.state);
        break;
    case SDL_CONTROLLERAXISMOTION:
        if (event.caxis.axis < devices.pad_axes.size())
            devices.pad_axes.at(event.caxis.axis) = event.caxis.value;
        break;
    default: break;
    }
}

} // namespace tickreel
