// Events, the keyboard and the mouse.

#include "preload/host.hpp"
#include "sdl/event_text.hpp"
#include "sdl/keys.hpp"

using namespace tickreel;
using namespace tickreel::preload;
using namespace std::chrono_literals;

namespace {

/// Waits for ever if `limit` is negative.
int next_event(SDL_Event* event, int limit) {
    for (int waited = 0;; ++waited) {
        host->pump();
        SDL_Event unwanted;
        if (host->events.peek({event != nullptr ? event : &unwanted, 1}, SDL_FIRSTEVENT, SDL_LASTEVENT,
                              event != nullptr) != 0)
            return 1;
        if (waited == limit) break;
        host->clock.sleep(1ms);
    }
    if (event != nullptr) { // SDL leaves this behind, and games that ignore the result rely on it.
        SDL_zerop(event);
        event->type = SDL_POLLSENTINEL;
    }
    return 0;
}

SDL_Keycode keycode_of(SDL_Scancode key) {
    return host->outside("keycode." + key_name(key), usual_keycode(key),
                         [&] { return SDL_GetKeyFromScancode(key); });
}

SDL_bool sdl_bool(bool value) { return value ? SDL_TRUE : SDL_FALSE; }

SDL_Window* window_with(const char* name, SDL_Window* (*focus)()) {
    const bool focused = host->outside(name, true, [&] { return focus() != nullptr; });
    return focused ? SDL_GetWindowFromID(window_id(0)) : nullptr;
}

} // namespace

extern "C" {

int SDL_PollEvent(SDL_Event* event) {
    GAMEPLAY_HOOK(SDL_PollEvent, event);
    return next_event(event, 0);
}

int SDL_WaitEvent(SDL_Event* event) {
    GAMEPLAY_HOOK(SDL_WaitEvent, event);
    return next_event(event, -1);
}

int SDL_WaitEventTimeout(SDL_Event* event, int limit) {
    GAMEPLAY_HOOK(SDL_WaitEventTimeout, event, limit);
    return next_event(event, limit);
}

void SDL_PumpEvents() {
    GAMEPLAY_HOOK(SDL_PumpEvents, );
    host->pump();
}

int SDL_PeepEvents(SDL_Event* events, int count, SDL_eventaction action, Uint32 least, Uint32 most) {
    GAMEPLAY_HOOK(SDL_PeepEvents, events, count, action, least, most);
    if (events == nullptr) return host->events.count(least, most);
    const std::span all(events, static_cast<std::size_t>(std::max(count, 0)));
    if (action != SDL_ADDEVENT) return host->events.peek(all, least, most, action == SDL_GETEVENT);
    int added = 0;
    for (const SDL_Event& event : all) added += host->events.add(event) ? 1 : 0;
    return added;
}

int SDL_PushEvent(SDL_Event* event) {
    HOOK_IF(true, SDL_PushEvent, event);
    event->common.timestamp = this_thread.is_game_thread ? host->clock.milliseconds() : 0;
    return host->events.push(*event) ? 1 : 0;
}

SDL_bool SDL_HasEvent(Uint32 type) {
    GAMEPLAY_HOOK(SDL_HasEvent, type);
    return sdl_bool(host->events.count(type, type) != 0);
}

SDL_bool SDL_HasEvents(Uint32 least, Uint32 most) {
    GAMEPLAY_HOOK(SDL_HasEvents, least, most);
    return sdl_bool(host->events.count(least, most) != 0);
}

void SDL_FlushEvent(Uint32 type) {
    GAMEPLAY_HOOK(SDL_FlushEvent, type);
    host->events.flush(type, type);
}

void SDL_FlushEvents(Uint32 least, Uint32 most) {
    GAMEPLAY_HOOK(SDL_FlushEvents, least, most);
    host->events.flush(least, most);
}

void SDL_SetEventFilter(SDL_EventFilter filter, void* data) {
    GAMEPLAY_HOOK(SDL_SetEventFilter, filter, data);
    host->events.filter = {filter, data};
    host->events.flush(SDL_FIRSTEVENT, SDL_LASTEVENT);
}

SDL_bool SDL_GetEventFilter(SDL_EventFilter* filter, void** data) {
    GAMEPLAY_HOOK(SDL_GetEventFilter, filter, data);
    if (filter != nullptr) *filter = host->events.filter.call;
    if (data != nullptr) *data = host->events.filter.data;
    return sdl_bool(host->events.filter.call != nullptr);
}

void SDL_AddEventWatch(SDL_EventFilter watcher, void* data) {
    GAMEPLAY_HOOK(SDL_AddEventWatch, watcher, data);
    host->events.watchers.push_back({watcher, data});
}

void SDL_DelEventWatch(SDL_EventFilter watcher, void* data) {
    GAMEPLAY_HOOK(SDL_DelEventWatch, watcher, data);
    std::erase(host->events.watchers, EventQueue::Listener{watcher, data});
}

const Uint8* SDL_GetKeyboardState(int* count) {
    GAMEPLAY_HOOK(SDL_GetKeyboardState, count);
    if (count != nullptr) *count = SDL_NUM_SCANCODES;
    return host->input.state.keys.data();
}

SDL_Keymod SDL_GetModState() {
    GAMEPLAY_HOOK(SDL_GetModState, );
    return static_cast<SDL_Keymod>(host->input.state.modifiers);
}

SDL_Keycode SDL_GetKeyFromScancode(SDL_Scancode key) {
    HOOK(SDL_GetKeyFromScancode, key);
    return keycode_of(key);
}

SDL_Scancode SDL_GetScancodeFromKey(SDL_Keycode code) {
    HOOK(SDL_GetScancodeFromKey, code);
    std::uint8_t usual = 0;
    while (usual <= SDL_SCANCODE_RGUI && usual_keycode(static_cast<SDL_Scancode>(usual)) != code) ++usual;
    const auto key = host->outside("scancode." + std::to_string(code), std::uint16_t{usual},
                                   [&] { return SDL_GetScancodeFromKey(code); });
    return key < SDL_NUM_SCANCODES ? static_cast<SDL_Scancode>(key) : SDL_SCANCODE_UNKNOWN;
}

Uint32 SDL_GetMouseState(int* x, int* y) {
    GAMEPLAY_HOOK(SDL_GetMouseState, x, y);
    return host->input.mouse(x, y);
}

Uint32 SDL_GetRelativeMouseState(int* x, int* y) {
    GAMEPLAY_HOOK(SDL_GetRelativeMouseState, x, y);
    return host->input.relative_mouse(x, y);
}

int SDL_SetRelativeMouseMode(SDL_bool on) { // The dummy driver has no such mode, and says so.
    HOOK(SDL_SetRelativeMouseMode, on);
    SDL_SetRelativeMouseMode(on);
    host->input.state.is_relative = on == SDL_TRUE;
    return 0;
}

SDL_bool SDL_GetRelativeMouseMode() {
    HOOK(SDL_GetRelativeMouseMode, );
    return sdl_bool(host->input.state.is_relative);
}

SDL_Window* SDL_GetKeyboardFocus() {
    HOOK(SDL_GetKeyboardFocus, );
    return window_with("focus.keyboard", SDL_GetKeyboardFocus);
}

SDL_Window* SDL_GetMouseFocus() {
    HOOK(SDL_GetMouseFocus, );
    return window_with("focus.mouse", SDL_GetMouseFocus);
}

char* SDL_GetClipboardText() {
    HOOK(SDL_GetClipboardText, );
    const auto read = [] {
        return std::string(std::unique_ptr<char, decltype(&free)>(SDL_GetClipboardText(), free).get());
    };
    return SDL_strdup(host->outside("clipboard", std::string(), read).c_str());
}

SDL_bool SDL_HasClipboardText() {
    HOOK(SDL_HasClipboardText, );
    return sdl_bool(host->outside("clipboard.has_text", false, SDL_HasClipboardText));
}

} // extern "C"
