#include "judge/compare.hpp"
#include "viewer/panels.hpp"
#include "viewer/tracks.hpp"
#include <fmt/format.h>

namespace tickreel::view {
namespace {

constexpr float controls_height = 42, ruler_height = 38, lane_height = 16, plot_height = 62,
                label_width = 176;
constexpr std::size_t most_lanes_in_sight = 8;

void show_controls(Desk& desk, Gui& gui, const Area& area) {
    Transport& transport = desk.transport;
    const auto button = [](Icon icon, const char* tip, float direction) {
        const bool clicked = icon_button(icon, tip, direction);
        ImGui::SameLine(0, 3);
        return clicked;
    };
    const auto play_icon = [&](int direction) {
        return transport.direction() == direction ? Icon::pause : Icon::play;
    };
    if (button(Icon::mark, "Previous mark, skipping events (Shift+Up)", -1)) transport.go_to_mark(-1, false);
    if (button(Icon::step, "One tick back (,)", -1)) transport.step(-1);
    if (button(play_icon(-1), "Play backwards (Shift+Space)", -1)) transport.toggle_play(-1);
    if (button(play_icon(1), "Play (Space)", 1)) transport.toggle_play(1);
    if (button(Icon::step, "One tick on (.)", 1)) transport.step(1);
    if (button(Icon::mark, "Next mark, skipping events (Shift+Down)", 1)) transport.go_to_mark(1, false);

    const Overview& overview = desk.review.overview();
    const float right = area.max.x - 194;
    const auto from = [&](float x) { return Area{{x, area.min.y}, {right - 8, area.max.y}}; };
    ImGui::PushFont(gui.large_font());
    float x = write(from(cursor().x + 14), fmt::format("tick {}", transport.tick()), palette::text);
    ImGui::PopFont();
    x = write(from(x + 8),
              fmt::format("of {}   {}", overview.last_tick, in_seconds(transport.tick(), overview.header)),
              palette::muted);
    write(from(x + 24), desk.message, palette::changed);

    move_to({right, cursor().y});
    if (chip("Loop", transport.loop().has_value(), "Loop (l); i and o set its ends")) transport.toggle_loop();
    ImGui::SameLine(0, 16);
    if (chip("–", false, "Half the speed ([)")) transport.scale_speed(0.5);
    const double speed = transport.speed();
    const std::string times = speed < 1 ? fmt::format("1/{:g}×", 1 / speed) : fmt::format("{:g}×", speed);
    write(Area::round({ImGui::GetItemRectMax().x + 28, area.centre().y}, {width_of(times), 0}), times,
          palette::text);
    ImGui::SameLine(0, 56);
    if (chip("+", false, "Double the speed (])")) transport.scale_speed(2);
}

void show_playhead(const TimeAxis& axis, TickNumber tick, float top, float bottom) {
    if (const float x = axis.middle_of(tick); axis.shows(x))
        fill({{x - 0.75F, top}, {x + 0.75F, bottom}}, palette::text);
}

} // namespace

float Timeline::wanted_height(const Desk& desk) {
    const std::size_t lanes = 1 + std::min(desk.review.overview().lanes.size(), most_lanes_in_sight);
    return controls_height + ruler_height + static_cast<float>(lanes) * lane_height +
           static_cast<float>(desk.plots.size()) * plot_height + 10;
}

void Timeline::show(Desk& desk, Gui& gui, const Area& area) {
    panel("timeline", area, palette::panel, [&] {
        show_controls(desk, gui, {area.min, {area.max.x, area.min.y + controls_height}});
        const float left = area.min.x + padding,
                    right = std::max(area.max.x - padding - 6, left + label_width + 1);
        Area row{{left, 0}, {right, area.min.y + controls_height}};
        const auto next_row = [&](float height) {
            return row = {{left, row.max.y}, {right, row.max.y + height}};
        };

        ImGui::PushFont(gui.small_font());
        const Area ruler = next_row(ruler_height);
        const TimeAxis axis{first_, span_, left + label_width, right};
        show_ruler(desk, axis, ruler);
        take_mouse(desk, {{axis.left, ruler.min.y}, ruler.max});
        show_playhead(axis, desk.review.tick(), ruler.min.y, ruler.max.y - 16);

        // Over the names, the wheel scrolls the rows. Over the ticks, it zooms.
        move_to({left, ruler.max.y});
        ImGui::BeginChild("rows", {area.max.x - left - 4, std::max(area.max.y - ruler.max.y - 8, 1.0F)},
                          false,
                          mouse().x > axis.left ? ImGuiWindowFlags_NoScrollWithMouse : ImGuiWindowFlags_None);
        const float top = row.max.y = cursor().y;
        for (auto plot = desk.plots.begin(); plot != desk.plots.end();)
            plot = show_plot(desk, *plot, axis, next_row(plot_height)) ? std::next(plot)
                                                                       : desk.plots.erase(plot);
        const Overview& overview = desk.review.overview();
        show_lane("events", overview.event_counts, true, palette::event, axis, next_row(lane_height));
        for (const Lane& lane : overview.lanes)
            show_lane(printable(lane.name), lane.levels, lane.is_switch, palette::faint, axis,
                      next_row(lane_height));
        take_mouse(desk, {{axis.left, top}, row.max});
        show_playhead(axis, desk.review.tick(), top, row.max.y);
        ImGui::EndChild();
        ImGui::PopFont();
    });

    const auto tick = static_cast<double>(desk.transport.tick());
    const bool moved = std::exchange(shown_tick_, desk.transport.tick()) != desk.transport.tick();
    if (moved && (tick + 1 < first_ || tick >= first_ + span_)) first_ = tick - span_ / 2;
    first_ = std::clamp(first_, 0.0, static_cast<double>(desk.review.overview().last_tick) + 1 - span_);
}

void Timeline::take_mouse(Desk& desk, const Area& track) {
    constexpr double zoom_step = 1.4, fewest_ticks = 20;
    const ImGuiIO& io = ImGui::GetIO();
    hot_spot("track", track);
    const double pointed = TimeAxis{first_, span_, track.min.x, track.max.x}.tick_at(mouse().x);
    const auto tick = static_cast<TickNumber>(pointed);
    if (ImGui::IsItemActivated()) pressed_ = tick;
    if (ImGui::IsItemActive()) desk.transport.go_to(tick);
    if (ImGui::IsItemActive() && io.KeyShift) desk.transport.set_loop(pressed_, tick);
    if (!ImGui::IsItemHovered() || io.MouseWheel == 0) return;
    const double all = static_cast<double>(desk.review.overview().last_tick) + 1;
    const double span = std::min(std::max(span_ / std::pow(zoom_step, io.MouseWheel), fewest_ticks), all);
    first_ = pointed - (pointed - first_) * span / span_;
    span_ = span;
}

} // namespace tickreel::view
