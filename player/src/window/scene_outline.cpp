#include "window/scene_outline.hpp"
#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace tickreel {
namespace {

void draw_circle(SDL_Renderer* renderer, SDL_FPoint centre, float radius) {
    std::array<SDL_FPoint, 33> points{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / (points.size() - 1);
        points[i] = {centre.x + radius * std::cos(angle), centre.y + radius * std::sin(angle)};
    }
    SDL_RenderDrawLinesF(renderer, points.data(), points.size());
}

void draw_shape(SDL_Renderer* renderer, const Scene::Shape& shape, const StageFit& fit) {
    using Form = Scene::Shape::Form;
    constexpr float normal_length = 12, dot_radius = 2;
    const auto channel = [&](int shift) { return static_cast<Uint8>(shape.colour >> shift); };
    SDL_SetRenderDrawColor(renderer, channel(24), channel(16), channel(8), channel(0));

    const SDL_FPoint at = fit.to_window(shape.at);
    const float scale = shape.form == Form::contact ? normal_length : fit.scale;
    const SDL_FRect span{at.x, at.y, shape.extent.x * scale, shape.extent.y * scale};
    if (shape.form == Form::circle) {
        draw_circle(renderer, at, span.w);
    } else if (shape.form == Form::box) {
        SDL_RenderDrawRectF(renderer, &span);
    } else {
        const SDL_FPoint end{at.x + span.w, at.y + span.h};
        SDL_RenderDrawLineF(renderer, at.x, at.y, end.x, end.y);
        if (shape.form != Form::line) draw_circle(renderer, shape.form == Form::arrow ? end : at, dot_radius);
    }
}

} // namespace

StageFit::StageFit(const Scene& scene, WindowSize window) {
    const Scene::Point corner = scene.stage_corner(), size = scene.stage_size();
    if (!(size.x > 0 && size.y > 0)) return;
    const auto width = static_cast<float>(window.width), height = static_cast<float>(window.height);
    scale = std::min(width / size.x, height / size.y);
    shift_ = {(width - size.x * scale) / 2 - corner.x * scale,
              (height - size.y * scale) / 2 - corner.y * scale};
}

void draw_outlines(SDL_Renderer* renderer, const Scene& scene, const StageFit& fit) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    for (const Scene::Layer& layer : scene.layers())
        for (const Scene::Shape& shape : layer.shapes) draw_shape(renderer, shape, fit);
}

} // namespace tickreel
