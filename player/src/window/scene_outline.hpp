#pragma once

#include <SDL.h>
#include <tickreel/devices.hpp>
#include <tickreel/scene.hpp>

namespace tickreel {

/// Fits a scene's stage into the window.
class StageFit {
public:
    StageFit() = default;
    StageFit(const Scene& scene, WindowSize window);

    [[nodiscard]] SDL_FPoint to_window(Scene::Point p) const {
        return {p.x * scale + shift_.x, p.y * scale + shift_.y};
    }
    [[nodiscard]] Scene::Point to_stage(SDL_FPoint p) const {
        return {(p.x - shift_.x) / scale, (p.y - shift_.y) / scale};
    }

    float scale = 1;

private:
    SDL_FPoint shift_{};
};

/// The picture of a game that has no `View`: its scene's shapes.
void draw_outlines(SDL_Renderer* renderer, const Scene& scene, const StageFit& fit);

} // namespace tickreel
