#pragma once

// What the commands ask of the library that has SDL and Dear ImGui.

#include "view/clip.hpp"
#include "view/game_pictures.hpp"

namespace tickreel::view {

struct ViewSettings {
    Clip opening;
    std::filesystem::path screenshot; ///< If not empty, it is written in place of opening a window.
    float scale = 0;                  ///< Pixels to a unit of the layout. Zero asks the display.
    const GameAtHand* game = nullptr;
    /// The command that plays on from a tick into a new reel.
    std::function<std::vector<std::string>(TickNumber, const std::string& reel)> take_over_command;
};

struct Graphics {
    /// Returns the entity that was selected at the end. The review stays at the last tick shown.
    Id (*view)(Review&, const ViewSettings&);
    /// These return a file's bytes. The game may be null.
    std::string (*png)(Review&, const Clip&, const GameAtHand*);
    std::string (*gif)(Review&, const Clip&, const GameAtHand*);
};

} // namespace tickreel::view
