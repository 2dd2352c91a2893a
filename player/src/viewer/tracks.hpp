#pragma once

// The rows of the timeline. Each has its name on the left, and ticks across the rest.

#include "view/desk.hpp"
#include "viewer/widgets.hpp"

namespace tickreel::view {

/// Where the ticks in sight lie across the window. A tick is a stretch, from its number to the next.
struct TimeAxis {
    double first = 0, span = 1;
    float left = 0, right = 1;

    [[nodiscard]] float x_of(double tick) const {
        return left + static_cast<float>(std::clamp((tick - first) / span, -1.0, 2.0)) * (right - left);
    }
    [[nodiscard]] float middle_of(TickNumber tick) const { return x_of(static_cast<double>(tick) + 0.5); }
    [[nodiscard]] double tick_at(float x) const {
        return first + span * std::clamp<double>((x - left) / (right - left), 0, 0.99999);
    }
    [[nodiscard]] bool shows(float x) const { return x >= left && x <= right; }
};

void show_ruler(const Desk& desk, const TimeAxis& axis, const Area& row);
void show_lane(std::string_view name, std::span<const double> levels, bool as_bars, Colour colour,
               const TimeAxis& axis, const Area& row);
/// Returns false if the user has closed it.
bool show_plot(Desk& desk, Plot& plot, const TimeAxis& axis, const Area& row);

} // namespace tickreel::view
