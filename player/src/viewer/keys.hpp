#pragma once

#include "view/desk.hpp"

namespace tickreel::view {

/// A key, or a pair of keys that do the same in opposite directions.
struct Shortcut {
    std::string_view back, forth; ///< The text that a key types, or else SDL's name for it.
    std::string_view purpose;
    void (*act)(Desk&, int direction);
};

std::span<const Shortcut> shortcuts();
void press(Desk& desk, std::string_view key);

} // namespace tickreel::view
