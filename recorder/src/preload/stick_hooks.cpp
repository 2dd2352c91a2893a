// Joysticks and controllers. A replay has none, so the game gets stand-ins whose answers are recorded values.

#include "preload/host.hpp"
#include <fmt/format.h>

using namespace tickreel::preload;

namespace {

/// The game's handle for a device, as a joystick and as a controller. SDL takes its zeros for a closed one.
struct Stick {
    std::array<std::uint64_t, 128> zeros{};
    SDL_JoystickID id = 0;
    SDL_Joystick* joystick = nullptr;
    SDL_GameController* controller = nullptr;
};

std::map<SDL_JoystickID, Stick>& sticks() {
    static auto* const all = new std::map<SDL_JoystickID, Stick>;
    return *all;
}

Stick& stick_of(void* handle) {
    static Stick none{.id = -1};
    return handle != nullptr ? *static_cast<Stick*>(handle) : none;
}

template <class T, class Measure> T of_device(int index, std::string_view what, T usual, Measure measure) {
    return host->outside(fmt::format("device{}.{}", index, what), std::move(usual), measure);
}

template <class T, class Measure> T of_stick(void* handle, std::string_view what, T usual, Measure measure) {
    const Stick& stick = stick_of(handle);
    return host->outside(fmt::format("stick{}.{}", stick.id, what), std::move(usual),
                         [&] { return measure(stick); });
}

int device_count() {
    return host->outside("devices", 0, [] { return SDL_NumJoysticks(); });
}

SDL_JoystickID id_of_device(int index) {
    return of_device(index, "id", index, [&] { return SDL_JoystickGetDeviceInstanceID(index); });
}

bool is_controller(int index) {
    return index >= 0 && index < device_count() &&
           of_device(index, "is_pad", true, [&] { return SDL_IsGameController(index); });
}

/// The real device stays open once it has been, as a handle may be in use under its other type.
void* open_device(int index, bool as_controller) {
    if (index < 0 || index >= device_count() || (as_controller && !is_controller(index))) return nullptr;
    Stick& stick = sticks()[id_of_device(index)];
    stick.id = id_of_device(index);
    if (host->recording.headless()) return &stick;
    stick.joystick = SDL_JoystickOpen(index);
    if (as_controller) stick.controller = SDL_GameControllerOpen(index);
    return &stick;
}

void* find_stick(SDL_JoystickID id) { return sticks().contains(id) ? &sticks()[id] : nullptr; }

const char* or_unnamed(const char* name) { return name != nullptr ? name : "Controller"; }

const char* lasting(const std::string& text) {
    static auto* const texts = new std::set<std::string>;
    return texts->insert(text).first->c_str();
}

const char* device_name(int index) {
    return lasting(of_device(index, "name", std::string(or_unnamed(nullptr)),
                             [&] { return or_unnamed(SDL_JoystickNameForIndex(index)); }));
}

const char* stick_name(void* handle) {
    return lasting(of_stick(handle, "name", std::string(or_unnamed(nullptr)),
                            [](const Stick& stick) { return or_unnamed(SDL_JoystickName(stick.joystick)); }));
}

SDL_bool is_attached(void* handle) {
    const auto measure = [](const Stick& stick) { return SDL_JoystickGetAttached(stick.joystick); };
    return of_stick(handle, "attached", handle != nullptr, measure) ? SDL_TRUE : SDL_FALSE;
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define STICK_HOOK(Result, name, parameters, arguments, answer)                                              \
    Result name parameters {                                                                                 \
        if (!hooks_are_on()) return REAL(name) arguments;                                                    \
        const InHook in_hook;                                                                                \
        if (!this_thread.is_game_thread) refuse_thread(#name);                                               \
        return static_cast<Result>(answer);                                                                  \
    }

#define COUNT_HOOK(name, what, usual)                                                                        \
    STICK_HOOK(int, name, (SDL_Joystick * handle), (handle),                                                 \
               of_stick(handle, what, usual, [](const Stick& stick) { return name(stick.joystick); }))

#define CONTROL_HOOK(Result, name, Handle, Index, real, what, type)                                          \
    STICK_HOOK(Result, name, (Handle * handle, Index index), (handle, index),                                \
               host->input.control(what, type, stick_of(handle).id, index,                                   \
                                   [&] { return name(stick_of(handle).real, index); }))
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
STICK_HOOK(int, SDL_NumJoysticks, (), (), device_count())
STICK_HOOK(SDL_bool, SDL_IsGameController, (int index), (index), is_controller(index))
STICK_HOOK(SDL_JoystickID, SDL_JoystickGetDeviceInstanceID, (int index), (index), id_of_device(index))
STICK_HOOK(const char*, SDL_JoystickNameForIndex, (int index), (index), device_name(index))
STICK_HOOK(const char*, SDL_GameControllerNameForIndex, (int index), (index), device_name(index))

STICK_HOOK(SDL_Joystick*, SDL_JoystickOpen, (int index), (index), open_device(index, false))
STICK_HOOK(SDL_Joystick*, SDL_JoystickFromInstanceID, (SDL_JoystickID id), (id), find_stick(id))
STICK_HOOK(SDL_JoystickID, SDL_JoystickInstanceID, (SDL_Joystick* handle), (handle), stick_of(handle).id)
STICK_HOOK(const char*, SDL_JoystickName, (SDL_Joystick* handle), (handle), stick_name(handle))
STICK_HOOK(SDL_bool, SDL_JoystickGetAttached, (SDL_Joystick* handle), (handle), is_attached(handle))
STICK_HOOK(void, SDL_JoystickClose, (SDL_Joystick* handle), (handle), 0)
STICK_HOOK(void, SDL_JoystickUpdate, (), (), host->pump())
COUNT_HOOK(SDL_JoystickNumAxes, "axes", 6)
COUNT_HOOK(SDL_JoystickNumButtons, "buttons", 16)
COUNT_HOOK(SDL_JoystickNumHats, "hats", 1)
COUNT_HOOK(SDL_JoystickNumBalls, "balls", 0)
CONTROL_HOOK(Sint16, SDL_JoystickGetAxis, SDL_Joystick, int, joystick, "axis", SDL_JOYAXISMOTION)
CONTROL_HOOK(Uint8, SDL_JoystickGetButton, SDL_Joystick, int, joystick, "button", SDL_JOYBUTTONDOWN)
CONTROL_HOOK(Uint8, SDL_JoystickGetHat, SDL_Joystick, int, joystick, "hat", SDL_JOYHATMOTION)

STICK_HOOK(SDL_GameController*, SDL_GameControllerOpen, (int index), (index), open_device(index, true))
STICK_HOOK(SDL_GameController*, SDL_GameControllerFromInstanceID, (SDL_JoystickID id), (id), find_stick(id))
STICK_HOOK(SDL_Joystick*, SDL_GameControllerGetJoystick, (SDL_GameController* handle), (handle), reinterpret_cast<SDL_Joystick*>(handle))
STICK_HOOK(const char*, SDL_GameControllerName, (SDL_GameController* handle), (handle), stick_name(handle))
STICK_HOOK(SDL_bool, SDL_GameControllerGetAttached, (SDL_GameController* handle), (handle), is_attached(handle))
STICK_HOOK(void, SDL_GameControllerClose, (SDL_GameController* handle), (handle), 0)
STICK_HOOK(void, SDL_GameControllerUpdate, (), (), host->pump())
CONTROL_HOOK(Sint16, SDL_GameControllerGetAxis, SDL_GameController, SDL_GameControllerAxis, controller, "pad_axis",
             SDL_CONTROLLERAXISMOTION)
CONTROL_HOOK(Uint8, SDL_GameControllerGetButton, SDL_GameController, SDL_GameControllerButton, controller,
             "pad_button", SDL_CONTROLLERBUTTONDOWN)

// A person feels the rumble. The game is told that it worked, as it is in a replay.
STICK_HOOK(int, SDL_JoystickRumble, (SDL_Joystick* handle, Uint16 low, Uint16 high, Uint32 length),
           (handle, low, high, length), (SDL_JoystickRumble(stick_of(handle).joystick, low, high, length), 0))
STICK_HOOK(int, SDL_GameControllerRumble, (SDL_GameController* handle, Uint16 low, Uint16 high, Uint32 length),
           (handle, low, high, length), (SDL_JoystickRumble(stick_of(handle).joystick, low, high, length), 0))
// clang-format on

} // extern "C"
