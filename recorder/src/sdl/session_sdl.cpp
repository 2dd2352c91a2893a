// The part of Session that needs SDL. A game that calls none of it does not link it.

#include "sdl/event_text.hpp"
#include "sdl/picture.hpp"
#include "sdl/sdl_input.hpp"
#include <deque>
#include <tickreel/session.hpp>

namespace tickreel {
namespace {

void save_window(Recording& recording) {
    if (const auto file = recording.picture_file())
        if (const Picture picture = take_picture(SDL_GetWindowFromID(window_id(0))))
            recording.attempt([&] { save_picture(*picture, *file); });
}

/// It stays open, as the game's own controllers do.
SDL_GameController* controller(int pad) {
    if (pad >= SDL_NumJoysticks()) return nullptr;
    SDL_GameController* open = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(pad));
    return open != nullptr ? open : SDL_GameControllerOpen(pad);
}

} // namespace

struct Session::Sdl {
    Sdl(Recording& recording, const std::string& bookmark_key) : input(recording, bookmark_key) {}

    SdlInput input;
    std::deque<SDL_Event> queue;
};

/// The first use in a tick takes that tick's input.
Session::Sdl& Session::sdl() {
    if (!sdl_) {
        sdl_ = std::make_shared<Sdl>(*recording_, options_.bookmark_key);
        before_tick_ = save_window;
    }
    const auto timestamp = static_cast<Uint32>(recording_->feed().tick() * 1000 / options_.tick_rate);
    for (const SDL_Event& event : sdl_->input.pump(timestamp)) sdl_->queue.push_back(event);
    for (const SDL_Event& event : std::exchange(sdl_->input.own_events, {})) sdl_->queue.push_back(event);
    return *sdl_;
}

bool Session::poll(SDL_Event* event) {
    if (!recording_) [[likely]]
        return SDL_PollEvent(event) != 0;
    if (Sdl& now = sdl(); now.queue.empty() && now.input.is_waiting()) tick();
    std::deque<SDL_Event>& queue = sdl().queue;
    if (queue.empty() || event == nullptr) return !queue.empty();
    *event = queue.front();
    queue.pop_front();
    return true;
}

const std::uint8_t* Session::keys() {
    return recording_ ? sdl().input.state.keys.data() : SDL_GetKeyboardState(nullptr);
}

std::uint32_t Session::mouse(int* x, int* y) {
    return recording_ ? sdl().input.mouse(x, y) : SDL_GetMouseState(x, y);
}

int Session::modifiers() { return recording_ ? int{sdl().input.state.modifiers} : int{SDL_GetModState()}; }

bool Session::pad_button(int button, int pad) {
    const auto measure = [&] {
        return SDL_GameControllerGetButton(controller(pad), static_cast<SDL_GameControllerButton>(button));
    };
    return (recording_ ? sdl().input.control("pad_button", SDL_CONTROLLERBUTTONDOWN, pad, button, measure)
                       : measure()) != 0;
}

int Session::pad_axis(int axis, int pad) {
    const auto measure = [&] {
        return SDL_GameControllerGetAxis(controller(pad), static_cast<SDL_GameControllerAxis>(axis));
    };
    return recording_ ? sdl().input.control("pad_axis", SDL_CONTROLLERAXISMOTION, pad, axis, measure)
                      : measure();
}

} // namespace tickreel
