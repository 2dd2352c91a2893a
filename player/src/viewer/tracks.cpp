#include "viewer/tracks.hpp"
#include "view/envelope.hpp"
#include <fmt/format.h>
#include <tickreel/state/text.hpp>

namespace tickreel::view {
namespace {

Area track_of(const TimeAxis& axis, const Area& row) {
    return {{axis.left, row.min.y + 1}, {axis.right, row.max.y - 1}};
}
Area label_of(const TimeAxis& axis, const Area& row) { return {row.min, {axis.left - 10, row.max.y}}; }

std::vector<Extent> columns_of(std::span<const double> values, const TimeAxis& axis) {
    return envelope(values, axis.first, axis.span, static_cast<std::size_t>(axis.right - axis.left));
}

Extent extent_of(std::span<const Extent> columns, Extent all = {}) {
    for (const Extent& column : columns) all.add(column);
    return all;
}

/// Each column reaches to the one before it, so that a jump is a line.
void draw_curve(std::span<const Extent> columns, const Extent& scale, const Area& area, Colour colour,
                bool dashed) {
    const auto y_of = [&](double value) {
        // In halves, since the difference of two doubles may overflow.
        const double range = scale.high / 2 - scale.low / 2;
        return std::lerp(area.max.y, area.min.y,
                         static_cast<float>(range > 0 ? (value / 2 - scale.low / 2) / range : 0.5));
    };
    for (std::size_t i = 0; i < columns.size(); ++i) {
        Extent reach = columns[i];
        if (reach.empty() || (dashed && i % 8 >= 5)) continue;
        if (i > 0 && !columns[i - 1].empty()) reach.add({columns[i - 1].high, columns[i - 1].low});
        const float x = area.min.x + static_cast<float>(i);
        fill({{x, y_of(reach.high) - 0.75F}, {x + 1, y_of(reach.low) + 0.75F}}, colour);
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
TickNumber round_step(double least) {
    for (TickNumber power = 1;; power *= 10)
        for (const int digit : {1, 2, 5})
            if (static_cast<double>(digit * power) >= least) return digit * power;
}

void show_marks(const Overview& overview, const TimeAxis& axis, const Area& strip) {
    constexpr std::array icons{Icon::diamond, Icon::unequal, Icon::down, Icon::cross};
    std::array<float, icons.size()> last_drawn{};
    std::string pointed;
    for (const Mark& mark : overview.marks) {
        const auto sort = static_cast<std::size_t>(mark.sort);
        const float x = axis.middle_of(mark.tick), end = axis.middle_of(mark.last);
        if (end > x + 1 && end > axis.left && x < axis.right)
            fill({{std::max(x, axis.left), strip.max.y - 3}, {std::min(end, axis.right), strip.max.y - 1}},
                 palette::fault);
        if (!axis.shows(x) || x < last_drawn[sort] + 4) continue;
        last_drawn[sort] = x;
        draw_icon(icons[sort], {x, strip.centre().y},
                  mark.sort == Mark::Sort::bookmark ? palette::bookmark : palette::fault);
        if (ImGui::IsMouseHoveringRect({x - 6, strip.min.y}, {x + 6, strip.max.y}))
            pointed.append(pointed.empty() ? "" : "\n").append(mark.text);
    }
    if (!pointed.empty()) tooltip(pointed);
}

/// Returns whether the last, which closes the plot, was clicked.
bool show_plot_buttons(Desk& desk, Plot& plot) {
    ImGui::PushID(&plot);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, 2});
    for (const int direction : {-1, 1}) {
        if (&plot != &desk.plots.back()) break;
        if (icon_button(Icon::step, direction < 0 ? "Previous change (p)" : "Next change (n)",
                        static_cast<float>(direction)))
            desk.go_to_change(direction);
        ImGui::SameLine();
    }
    if (chip("Keep", plot.pinned, "Keep this plot when another field is clicked")) plot.pinned = !plot.pinned;
    ImGui::SameLine();
    const bool closed = icon_button(Icon::cross, "Close this plot");
    ImGui::PopStyleVar();
    ImGui::PopID();
    return closed;
}

} // namespace

void show_ruler(const Desk& desk, const TimeAxis& axis, const Area& row) {
    constexpr float least_spacing = 80;
    const float middle = row.centre().y;
    const TickNumber step = round_step(axis.span * least_spacing / (axis.right - axis.left));
    for (auto tick = static_cast<TickNumber>(axis.first) / step * step; axis.middle_of(tick) < axis.right;
         tick += step) {
        const float x = std::floor(axis.middle_of(tick));
        if (x < axis.left) continue;
        fill({{x, row.min.y + 3}, {x + 1, middle}}, palette::faint);
        if (const std::string number = fmt::to_string(tick); x + 5 + width_of(number) < axis.right)
            write({{x + 5, row.min.y}, {axis.right, middle}}, number, palette::muted);
    }
    const Area lower{{row.min.x, middle}, row.max}, strip = track_of(axis, lower);
    write(label_of(axis, lower), "marks", palette::muted);
    fill(strip, palette::backdrop);
    if (const std::optional<TickRange>& loop = desk.transport.loop())
        fill({strip.nearest({axis.x_of(static_cast<double>(loop->first)), 0}),
              strip.nearest({axis.x_of(static_cast<double>(loop->last + 1)), row.max.y})},
             palette::faded(palette::text, 0.22F));
    show_marks(desk.review.overview(), axis, strip);
}

void show_lane(std::string_view name, std::span<const double> levels, bool as_bars, Colour colour,
               const TimeAxis& axis, const Area& row) {
    if (!ImGui::IsRectVisible(im(row.min), im(row.max))) return;
    write(label_of(axis, row), name, palette::muted);
    const Area track = track_of(axis, row), inner{track.min + Point{0, 2}, track.max - Point{0, 2}};
    fill(track, palette::backdrop);
    const std::vector<Extent> columns = columns_of(levels, axis);
    const Extent scale = extent_of(columns);
    if (!as_bars) draw_curve(columns, scale, inner, colour, false);
    for (std::size_t i = 0; as_bars && i < columns.size(); ++i) {
        if (!(columns[i].high > 0)) continue;
        const float x = track.min.x + static_cast<float>(i),
                    share = static_cast<float>(columns[i].high / scale.high);
        fill({{x, std::lerp(inner.max.y - 3, inner.min.y, share)}, {x + 1, inner.max.y}}, colour);
    }
}

bool show_plot(Desk& desk, Plot& plot, const TimeAxis& axis, const Area& row) {
    const Area track = track_of(axis, row), label = label_of(axis, row);
    const auto line = [](const Area& area, float top) {
        return Area{{area.min.x, top}, {area.max.x, top + 18}};
    };
    fill(track, palette::backdrop);
    const std::vector<Extent> actual = columns_of(plot.actual.values(), axis);
    const std::vector<Extent> expected =
        columns_of(plot.expected ? plot.expected->values() : std::span<double>(), axis);
    const Extent scale = extent_of(actual, extent_of(expected));
    const Area inner{track.min + Point{0, 5}, track.max - Point{0, 5}}, notes = track.grown(-4);
    draw_curve(actual, scale, inner, plot.expected ? palette::fault : palette::changed, false);
    draw_curve(expected, scale, inner, palette::expected, true);
    if (!scale.empty()) {
        for (const auto& [value, top] :
             {std::pair(scale.high, track.min.y), std::pair(scale.low, track.max.y - 18)}) {
            const std::string number = fmt::format("{:g}", value);
            const Area plate = line({{notes.max.x - width_of(number), 0}, notes.max}, top);
            fill(plate, palette::faded(palette::backdrop, 0.8F));
            write(plate, number, palette::muted);
        }
    } else {
        write(notes,
              plot.actual.done() ? "No number to plot here; p and n still jump to its changes." : "Reading…",
              palette::muted);
    }

    const std::optional<Value>& state = desk.review.actual().state();
    const std::optional<Value> now = state ? find_field(*state, plot.path) : state;
    write(line(label, row.min.y + 2), plot.path, palette::text);
    write(line(label, row.min.y + 19), now ? to_text(*now, 40) : "absent", palette::muted);
    move_to({label.min.x, row.max.y - 22});
    return !show_plot_buttons(desk, plot);
}

} // namespace tickreel::view
