#include "viewer/panels.hpp"
#include <fmt/format.h>
#include <imgui_stdlib.h>

namespace tickreel::view {
namespace {

/// The part of the row between two shares of its width.
Area column(const Area& row, float from, float to) {
    return {{std::lerp(row.min.x, row.max.x, from), row.min.y},
            {std::lerp(row.min.x, row.max.x, to) - 6, row.max.y}};
}

constexpr float expected_column = 0.42F, actual_column = 0.71F;

void show_both(const Area& row, std::string_view expected, std::string_view actual) {
    write(column(row, expected_column, actual_column), expected, palette::expected);
    write(column(row, actual_column, 1), actual, palette::fault);
}

void show_differences(Desk& desk, float most_height) {
    const Differences& differences = desk.review.differences();
    const Area header{cursor(), cursor() + Point{ImGui::GetContentRegionAvail().x, 16}};
    ImGui::Dummy(im(header.size()));
    write(header, fmt::format("{} difference{}", differences.count, differences.count == 1 ? "" : "s"),
          palette::muted);
    show_both(header, "expected", "actual");

    const float height = std::min(static_cast<float>(differences.listed.size()) * row_height, most_height);
    row_list("differences", height, differences.listed.size(), {},
             [&](std::size_t i, const Area& row, bool clicked) {
                 const Difference& d = differences.listed[i];
                 const std::string expected = d.expected.value_or("missing"),
                                   actual = d.actual.value_or("missing");
                 write(column(row, 0, expected_column), d.path, palette::text);
                 show_both(row, expected, actual);
                 if (ImGui::IsItemHovered())
                     tooltip(
                         fmt::format("{}\nexpected {}\nactual {}\n{}", d.path, expected, actual, d.remark));
                 if (!clicked || d.is_event) return;
                 desk.watch(d.path);
                 if (const Entity* owner = desk.review.owner(d.path)) desk.select(owner->id);
             });
}

void show_faults(Desk& desk, Gui& gui, float most_height) {
    constexpr std::size_t most_remarks = 3;
    const std::vector<std::string> remarks = desk.review.remarks();
    if (remarks.empty() && desk.review.differences().count == 0) return;
    heading(gui, "WRONG ON THIS TICK");
    for (const std::string& remark : std::span(remarks).first(std::min(remarks.size(), most_remarks)))
        wrap(remark, palette::fault);
    if (remarks.size() > most_remarks)
        wrap(fmt::format("and {} more", remarks.size() - most_remarks), palette::muted);
    if (desk.review.differences().count != 0) show_differences(desk, most_height);
    ImGui::Separator();
}

void show_field(const OutlineRow& field, const Area& row) {
    const float indent = row.min.x + 14 * static_cast<float>(field.depth);
    if (field.changed) draw_icon(Icon::dot, {row.min.x + 3, row.centre().y}, palette::changed);
    if (field.is_branch)
        triangle({indent + 14, row.centre().y}, field.open ? Point{0, 3} : Point{3, 0}, palette::muted);
    const Area values = column(row, expected_column, 1);
    const Area name{{indent + 24, row.min.y}, {field.open ? row.max.x : values.min.x - 6, row.max.y}};
    write(name, field.name, field.expected.empty() ? palette::text : palette::fault);
    if (field.open) return;
    if (!field.expected.empty() && field.expected != field.value)
        show_both(row, field.expected, field.value);
    else
        write(values, field.value, field.changed ? palette::text : palette::muted);
    if (ImGui::IsItemHovered() &&
        (width_of(field.value) > values.size().x / 2 || width_of(field.name) > name.size().x))
        tooltip(field.path + '\n' + field.value +
                (field.expected.empty() ? "" : "\nexpected " + field.expected));
}

} // namespace

void Inspector::show(Desk& desk, Gui& gui, const Area& area) {
    panel("inspector", area, palette::panel, [&] {
        const float events_height = std::clamp(area.size().y / 4, 80.0F, 240.0F);
        show_faults(desk, gui, area.size().y / 5);
        show_state(desk, gui, area.max.y - events_height - cursor().y - 34);
        move_to({cursor().x, area.max.y - events_height});
        ImGui::Separator();
        show_events(desk, gui);
    });
}

void Inspector::show_state(Desk& desk, Gui& gui, float height) {
    heading(gui, "STATE");
    ImGui::SameLine(72);
    ImGui::SetNextItemWidth(-1);
    if (std::exchange(desk.wants_search, false)) ImGui::SetKeyboardFocusHere();
    ImGui::InputTextWithHint("##search", "Search fields (/)", &settings_.search);

    settings_.pinned = desk.review.culprits();
    std::erase(settings_.pinned, desk.selected);
    if (desk.selected != Scene::no_entity) settings_.pinned.insert(settings_.pinned.begin(), desk.selected);
    const bool new_subject =
        settings_.pinned != rows_settings_.pinned || settings_.search != rows_settings_.search;
    if (std::exchange(rows_tick_, desk.review.tick()) != desk.review.tick() || settings_ != rows_settings_)
        rows_ = outline(desk.review, rows_settings_ = settings_);

    const auto show_row = [&](std::size_t i, const Area& row, bool clicked) {
        const OutlineRow& field = rows_[i];
        if (!desk.plots.empty() && desk.plots.back().path == field.path) fill(row, palette::raised, 4);
        show_field(field, row);
        if (!clicked) return;
        if (!field.is_branch)
            desk.watch(field.path);
        else if (!settings_.toggled.insert(field.key()).second)
            settings_.toggled.erase(field.key());
    };
    row_list("fields", height, rows_.size(), new_subject ? std::optional<std::size_t>(0) : std::nullopt,
             show_row);
}

void Inspector::show_events(Desk& desk, Gui& gui) {
    const TickNumber tick = desk.review.tick();
    heading(gui, "EVENTS");
    if (desk.selected != Scene::no_entity) {
        ImGui::SameLine(72);
        ImGui::PushFont(gui.small_font());
        if (chip("only " + desk.review.name_of(desk.selected), filtered_)) filtered_ = !filtered_;
        ImGui::PopFont();
    }

    // The old list stays in sight until the new one has been read.
    const Id entity = filtered_ ? desk.selected : Scene::no_entity;
    if (coming_events_ && coming_events_->done()) {
        events_ = std::move(coming_events_);
        events_tick_ = -1;
    }
    if (coming_events_ ? coming_events_->entity() != entity : !events_ || !events_->serves(tick, entity))
        coming_events_ =
            std::make_unique<EventList>(desk.review.reels().actual, desk.review.overview(), tick, entity);
    if (!events_) return;

    const std::deque<ListedEvent>& events = events_->events();
    if (events.empty())
        wrap(entity != Scene::no_entity ? "None that has its id." : "None in this reel.", palette::muted);
    std::optional<std::size_t> scroll_to;
    if (std::exchange(events_tick_, tick) != tick)
        scroll_to = std::ranges::lower_bound(events, tick, {}, &ListedEvent::tick) - events.begin();
    const auto show_row = [&](std::size_t i, const Area& row, bool clicked) {
        const ListedEvent& event = events[i];
        if (event.tick == tick) fill(row, palette::faded(palette::event, 0.2F), 4);
        write({row.min + Point{6, 0}, row.max}, fmt::to_string(event.tick), palette::event);
        write({row.min + Point{60, 0}, row.max}, event.text,
              event.tick == tick ? palette::text : palette::muted);
        if (clicked) desk.transport.go_to(events_tick_ = event.tick);
    };
    row_list("events", ImGui::GetContentRegionAvail().y + 4, events.size(), scroll_to, show_row);
}

} // namespace tickreel::view
