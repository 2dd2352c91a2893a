#pragma once

// Dear ImGui reads `%` and `##` in what it is given, so text from a reel goes only through `write` and
// `wrap`.

#include "picture/palette.hpp"
#include "window/gui.hpp"
#include <optional>

namespace tickreel::view {

inline constexpr float row_height = 22, padding = 12;

void apply_theme();

/// Lays out `content` in a part of the window.
void panel(const char* name, const Area& area, Colour background, const std::function<void()>& content);

inline Point cursor() { return point_of(ImGui::GetCursorScreenPos()); }
inline Point mouse() { return point_of(ImGui::GetMousePos()); }
inline void move_to(Point point) { ImGui::SetCursorScreenPos(im(point)); }
float width_of(std::string_view text);

/// Writes one line at the area's left, cut short with an ellipsis at its right. Returns where it ends.
float write(const Area& area, std::string_view text, Colour colour);
void wrap(std::string_view text, Colour colour);
void fill(const Area& area, Colour colour, float rounding = 0);
void heading(Gui& gui, const char* text);
void tooltip(std::string_view text);

/// `tip` is the way from the centre to its point.
void triangle(Point centre, Point tip, Colour colour);

enum class Icon : std::uint8_t { play, pause, step, mark, diamond, down, cross, dot, unequal };
/// With a `direction` of -1 it points left.
void draw_icon(Icon icon, Point centre, Colour colour, float direction = 1);
bool icon_button(Icon icon, const char* tip, float direction = 1);

/// A button that shows whether it is on.
bool chip(std::string_view text, bool on, const char* tip = nullptr);
/// Makes the area take the mouse. Returns whether it was clicked.
bool hot_spot(const char* name, const Area& area);

/// A list of `count` rows that fills `height`. `row` draws each one that is in sight, and is told of a click.
void row_list(const char* name, float height, std::size_t count, std::optional<std::size_t> scroll_to,
              const std::function<void(std::size_t index, const Area& area, bool clicked)>& row);

} // namespace tickreel::view
