#include "sdl/sdl_input.hpp"
#include "sdl/event_text.hpp"
#include "sdl/keys.hpp"
#include <algorithm>
#include <fmt/format.h>

namespace tickreel {
namespace {

bool is_key(const SDL_Event& event) { return event.type == SDL_KEYDOWN || event.type == SDL_KEYUP; }

/// Without a display, SDL falls back in silence.
bool runs_unseen() {
    const char* driver = SDL_GetCurrentVideoDriver();
    return driver != nullptr && driver == std::string_view("offscreen") &&
           SDL_getenv("SDL_VIDEODRIVER") == nullptr;
}

/// For a run that nobody plays. SDL's dummy driver has no keys or buttons, but it does see controllers.
bool is_pushed(const SDL_Event& event) {
    const char* driver = SDL_GetCurrentVideoDriver();
    const bool has_no_devices = driver == nullptr || driver == std::string_view("dummy");
    const bool is_button = event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    return event.type == SDL_QUIT ||
           (has_no_devices &&
            (is_key(event) || is_button || event.type == SDL_MOUSEWHEEL || event.type == SDL_TEXTINPUT));
}

/// As `key.NAME=true`, if that says all that the event does.
std::optional<Assignment> as_change(const SDL_Event& event, const DeviceState& state) {
    if (!is_key(event)) return {};
    const SDL_Scancode key = event.key.keysym.scancode;
    const Assignment change{"key." + key_name(key), event.type == SDL_KEYDOWN ? "true" : "false"};
    const std::optional<SDL_Event> implied = state.event_for(change);
    return implied && to_input_event(*implied) == to_input_event(event) ? std::optional(change)
                                                                        : std::nullopt;
}

} // namespace

SdlInput::SdlInput(Recording& recording, const std::string& bookmark_key) : recording_(recording) {
    if (!bookmark_key.empty()) bookmark_key_ = recording.attempt([&] { return key_named(bookmark_key); });
}

std::vector<SDL_Event> SdlInput::pump(Uint32 timestamp) {
    Feed& feed = recording_.feed();
    std::vector<SDL_Event> events;
    if (pumped_ == feed.tick()) return events;
    if (std::exchange(pumped_, feed.tick()) == 0) {
        if (!recording_.headless() && runs_unseen())
            recording_.fail("there is no display to play on: give --script or --bot");
        offer_to_bot();
    }
    empty_polls_ = 0;

    const std::vector<SDL_Event> real = drain();
    if (feed.live()) record(real);

    const auto deliver = [&](SDL_Event event) {
        event.common.timestamp = timestamp;
        state.apply(event);
        events.push_back(event);
    };
    recording_.attempt([&] {
        feed.take_devices([&](const TickInput& input) {
            for (const Assignment& change : input.changes)
                if (const std::optional<SDL_Event> event = state.event_for(change)) deliver(*event);
            for (const InputEvent& event : input.events) deliver(to_sdl_event(event));
        });
    });
    if (recording_.headless() && !real.empty()) pass_on_pushed(real, events);
    return events;
}

bool SdlInput::is_waiting() {
    constexpr std::uint64_t usual_polls = 2, patience_ms = 100;
    Feed& feed = recording_.feed();
    if (empty_polls_++ == 0) first_empty_poll_ = SDL_GetTicks64();
    if (empty_polls_ <= usual_polls) return false;
    const InputEvent wait{std::string(wait_event), {{"polls", std::to_string(empty_polls_)}}};
    if (feed.live() && SDL_GetTicks64() - first_empty_poll_ >= patience_ms) feed.add({{}, {wait}});
    return std::ranges::count(feed.input().events, wait) != 0;
}

std::vector<SDL_Event> SdlInput::drain() {
    std::vector<SDL_Event> events;
    SDL_PumpEvents();
    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;)
        (event.type >= SDL_USEREVENT ? own_events : events).push_back(event);
    return events;
}

void SdlInput::record(std::vector<SDL_Event> events) {
    // Keys also change without an event: if the game has those switched off, or a person takes over a replay.
    DeviceState after = state;
    for (const SDL_Event& event : events) after.apply(event);
    const Uint8* real = SDL_GetKeyboardState(nullptr);
    for (std::size_t key = 0; key < after.keys.size(); ++key)
        if (real[key] != after.keys[key] &&
            (real[key] == 0 || SDL_EventState(SDL_KEYDOWN, SDL_QUERY) == SDL_IGNORE))
            after.apply(events.emplace_back(after.key_event(static_cast<SDL_Scancode>(key), real[key] != 0)));

    TickInput input;
    DeviceState so_far = state;
    for (const SDL_Event& event : events) {
        // Changes are delivered before events, so only the leading ones can be changes.
        const std::optional<Assignment> change =
            input.events.empty() ? as_change(event, so_far) : std::nullopt;
        if (change && std::ranges::count(input.changes, change->name, &Assignment::name) == 0)
            input.changes.push_back(*change);
        else if (std::optional<InputEvent> text = to_input_event(event))
            input.events.push_back(std::move(*text));
        so_far.apply(event);

        if (event.type == SDL_DROPFILE || event.type == SDL_DROPTEXT) SDL_free(event.drop.file);
        if (event.type == SDL_KEYDOWN && event.key.repeat == 0 &&
            event.key.keysym.scancode == bookmark_key_ && bookmark_key_ != SDL_SCANCODE_UNKNOWN)
            recording_.bookmark(++bookmarks_ == 1 ? "the bug is here"
                                                  : fmt::format("the bug is here {}", bookmarks_));
    }
    recording_.feed().add(input);
}

/// A person's reel has what the game pushed among its input, since nothing tells the two apart. So only what
/// the input lacks is passed on.
void SdlInput::pass_on_pushed(std::span<const SDL_Event> real, std::span<const SDL_Event> delivered) {
    std::vector<std::optional<InputEvent>> unmatched;
    std::ranges::transform(delivered, std::back_inserter(unmatched), to_input_event);
    for (const SDL_Event& event : real) {
        if (!is_pushed(event)) continue;
        if (const auto twin = std::ranges::find(unmatched, to_input_event(event)); twin != unmatched.end())
            unmatched.erase(twin);
        else
            own_events.push_back(event);
    }
}

/// Escape is left out, as it mostly quits.
void SdlInput::offer_to_bot() {
    BotChoices& choices = recording_.feed().bot_choices;
    for (const char* name :
         {"key.Left", "key.Right", "key.Up", "key.Down", "key.W", "key.A", "key.S", "key.D", "key.Space",
          "key.Return", "key.Z", "key.X", "key.Left_Ctrl", "mouse.left"})
        choices[name] = {"true", "false", "false"};
    SDL_Point size{640, 480};
    if (SDL_Window* window = SDL_GetWindowFromID(window_id(0))) SDL_GetWindowSize(window, &size.x, &size.y);
    constexpr int steps = 32;
    for (int step = 0; step < steps; ++step) {
        choices["mouse.x"].push_back(std::to_string(size.x * step / steps));
        choices["mouse.y"].push_back(std::to_string(size.y * step / steps));
    }
}

Uint32 SdlInput::mouse(int* x, int* y) {
    SDL_Point real{};
    const Uint32 buttons = SDL_GetMouseState(&real.x, &real.y);
    if (x != nullptr) *x = outside("pointer.x", state.pointer.x, [&] { return real.x; });
    if (y != nullptr) *y = outside("pointer.y", state.pointer.y, [&] { return real.y; });
    return outside("pointer.buttons", static_cast<int>(state.buttons), [&] { return buttons; });
}

Uint32 SdlInput::relative_mouse(int* x, int* y) {
    const SDL_Point travel = std::exchange(state.travel, {});
    if (x != nullptr) *x = travel.x;
    if (y != nullptr) *y = travel.y;
    return state.buttons;
}

std::string SdlInput::control_name(std::string_view name, int stick, int index) {
    return fmt::format("stick{}.{}{}", stick, name, index);
}

} // namespace tickreel
