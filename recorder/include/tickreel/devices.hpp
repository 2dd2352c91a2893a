#pragma once

#include <array>
#include <bitset>
#include <cstddef>

namespace tickreel {

// clang-format off
/// A key by its place on the keyboard. The values are USB usage ids, as SDL's scancodes are, so
/// `Key{SDL_SCANCODE_KP_5}` names any other.
enum class Key : int {
    a = 4, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z,
    digit1, digit2, digit3, digit4, digit5, digit6, digit7, digit8, digit9, digit0,
    enter, escape, backspace, tab, space,
    f1 = 58, f2, f3, f4, f5, f6, f7, f8, f9, f10, f11, f12,
    right = 79, left, down, up,
    left_ctrl = 224, left_shift, left_alt, left_gui, right_ctrl, right_shift, right_alt, right_gui
};

enum class MouseButton : int { left, middle, right };

enum class PadButton : int {
    a, b, x, y, back, guide, start, left_stick, right_stick, left_shoulder, right_shoulder, up, down, left, right
};

enum class PadAxis : int { left_x, left_y, right_x, right_y, left_trigger, right_trigger };
// clang-format on

/// The keyboard, mouse and controller during one tick.
struct Devices {
    template <std::size_t Count> struct Buttons {
        std::bitset<Count> down;
        std::bitset<Count> went_down; ///< Since the last tick, so that a tap shorter than a tick is not lost.

        [[nodiscard]] bool held(int button) const { return down.test(button) || went_down.test(button); }
    };

    /// Down now, or tapped since the last tick.
    [[nodiscard]] bool held(Key key) const { return keys.held(static_cast<int>(key)); }
    [[nodiscard]] bool held(MouseButton button) const { return mouse_buttons.held(static_cast<int>(button)); }
    [[nodiscard]] bool held(PadButton button) const { return pad_buttons.held(static_cast<int>(button)); }

    /// Went down during the tick.
    [[nodiscard]] bool pressed(Key key) const { return keys.went_down.test(static_cast<int>(key)); }
    [[nodiscard]] bool pressed(MouseButton button) const {
        return mouse_buttons.went_down.test(static_cast<int>(button));
    }
    [[nodiscard]] bool pressed(PadButton button) const {
        return pad_buttons.went_down.test(static_cast<int>(button));
    }

    /// From -32768 to 32767; triggers from 0.
    [[nodiscard]] int axis(PadAxis which) const { return pad_axes.at(static_cast<int>(which)); }

    /// In the coordinates of what is drawn: the `View`'s, or else the scene's.
    int mouse_x = 0, mouse_y = 0;

    Buttons<512> keys;
    Buttons<8> mouse_buttons;
    Buttons<32> pad_buttons;
    std::array<int, 6> pad_axes{};
};

/// The area that a game's `View` draws in, in pixels. The window scales it to fit.
struct WindowSize {
    int width = 960, height = 540;
};

} // namespace tickreel
