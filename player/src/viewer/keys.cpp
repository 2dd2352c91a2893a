#include "viewer/keys.hpp"

namespace tickreel::view {

std::span<const Shortcut> shortcuts() {
    static constexpr auto all = std::to_array<Shortcut>({
        {"Shift+Space", "Space", "Play backwards, forwards; pause",
         [](Desk& d, int way) { d.transport.toggle_play(d.transport.direction() < 0 ? -1 : way); }},
        {",", ".", "One tick back, on", [](Desk& d, int way) { d.transport.step(way); }},
        {"Left", "Right", "One second back, on",
         [](Desk& d, int way) { d.transport.step(way * TickNumber{d.review.overview().header.tick_rate}); }},
        {"Up", "Down", "Previous, next mark", [](Desk& d, int way) { d.transport.go_to_mark(way, true); }},
        {"Shift+Up", "Shift+Down", "The same, skipping events",
         [](Desk& d, int way) { d.transport.go_to_mark(way, false); }},
        {"Home", "End", "First, last tick",
         [](Desk& d, int way) { d.transport.step(way * d.review.overview().last_tick); }},
        {"[", "]", "Half, double the speed",
         [](Desk& d, int way) { d.transport.scale_speed(way > 0 ? 2 : 0.5); }},
        {"i", "o", "Loop from, to here",
         [](Desk& d, int way) { way < 0 ? d.transport.loop_from_here() : d.transport.loop_to_here(); }},
        {"", "l", "Loop on or off", [](Desk& d, int) { d.transport.toggle_loop(); }},
        {"p", "n", "Previous, next change of the field", [](Desk& d, int way) { d.go_to_change(way); }},
        {"", "b", "Back to the first fault", [](Desk& d, int) { d.go_to_fault(); }},
        {"-", "+", "Zoom out, in",
         [](Desk& d, int way) { d.zoom(way > 0 ? 1.5F : 1 / 1.5F, d.framed.centre()); }},
        {"w", "c", "Whole stage, close-up",
         [](Desk& d, int way) { way < 0 ? d.show_whole_stage() : d.close_in(); }},
        {"", "f", "Follow the selected entity", [](Desk& d, int) { d.toggle_following(); }},
        {"", "Escape", "Select nothing", [](Desk& d, int) { d.select(Scene::no_entity); }},
        {"", "/", "Search the state", [](Desk& d, int) { d.wants_search = true; }},
        {"", "t", "Take over from here", [](Desk& d, int) { d.wants_take_over = true; }},
        {"", "?", "These keys", [](Desk& d, int) { d.wants_help = true; }},
        {"", "q", "Quit", [](Desk& d, int) { d.wants_to_quit = true; }},
    });
    return all;
}

void press(Desk& desk, std::string_view key) {
    for (const Shortcut& shortcut : shortcuts()) {
        if (key.empty() || (key != shortcut.back && key != shortcut.forth)) continue;
        desk.message.clear();
        shortcut.act(desk, key == shortcut.forth ? 1 : -1);
    }
}

} // namespace tickreel::view
