#pragma once

// The signal colours are Okabe and Ito's, which stay apart under every common colour blindness. None carries
// a meaning alone: each goes with a shape or a line style of its own.

#include <tickreel/scene.hpp>

namespace tickreel::view::palette {

inline constexpr Scene::Colour backdrop = 0x0D0F13FF, stage = 0x151920FF, panel = 0x1A1E26FF,
                               raised = 0x272D38FF, hovered = 0x343C4BFF, edge = 0x2E3542FF;
inline constexpr Scene::Colour text = 0xE8EBF0FF, muted = 0x98A2B3FF, faint = 0x5F6A7DFF;
inline constexpr Scene::Colour fault = 0xFF8F3FFF, expected = 0x56B4E9FF, changed = 0xF0E442FF,
                               bookmark = 0x2FC99BFF, event = 0xCC79A7FF;

constexpr Scene::Colour faded(Scene::Colour colour, float opacity) {
    return (colour & ~0xFFU) | static_cast<Scene::Colour>(static_cast<float>(colour & 0xFFU) * opacity);
}

} // namespace tickreel::view::palette
