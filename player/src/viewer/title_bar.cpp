#include "viewer/imgui_sdl.hpp"
#include "viewer/keys.hpp"
#include "viewer/panels.hpp"
#include <fmt/format.h>
#include <imgui_stdlib.h>
#include <tickreel/files.hpp>

namespace tickreel::view {
namespace {

/// Opens the dialog if it is wanted. If it is open, lays out `content`, which returns true to close it.
void dialog(const char* name, bool& wanted, const std::function<bool()>& content) {
    if (std::exchange(wanted, false)) ImGui::OpenPopup(name);
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {22, 18});
    const bool open = ImGui::BeginPopup(name, ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (!open) return;
    if (content() || ImGui::IsKeyPressed(escape_key)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool list_keys() {
    constexpr float keys_width = 190, width = 510, height = 19;
    const auto line = [](std::string_view one, std::string_view other, std::string_view purpose) {
        const Area row{cursor(), cursor() + Point{width, height}};
        ImGui::Dummy({width, height - 3});
        float x = row.min.x;
        for (const std::string_view key : {one, other}) {
            if (key.empty()) continue;
            const Area cap{{x, row.min.y}, {x + std::max(width_of(key) + 12, 22.0F), row.max.y}};
            fill(cap, palette::backdrop, 4);
            write(Area::round(cap.centre(), {width_of(key), 0}), key, palette::text);
            x = cap.max.x + 5;
        }
        write({row.min + Point{keys_width, 0}, row.max}, purpose, palette::text);
    };
    for (const Shortcut& key : shortcuts()) line(key.back, key.forth, key.purpose);
    line("Click", "", "Select a body; plot a field; go to an event");
    line("Drag", "Wheel", "Pan, zoom the scene; scrub, zoom the timeline");
    line("Shift+Drag", "", "Loop a range of the timeline");
    return !ImGui::IsWindowAppearing() && !ImGui::GetIO().InputQueueCharacters.empty();
}

} // namespace

void TitleBar::show(Desk& desk, Gui& gui, const Area& area) {
    panel("title", area, palette::panel, [&] {
        constexpr const char* take_over = "Take over from here";
        const Review& review = desk.review;
        const float buttons = area.max.x - width_of(take_over) - width_of("Keys") - 54;
        const float top = area.centre().y - ImGui::GetFrameHeight() / 2;

        ImGui::PushFont(gui.large_font());
        const float name_end = write({{padding, area.min.y}, {buttons / 3, area.max.y}},
                                     shown(review.reels().actual.filename()), palette::text);
        ImGui::PopFont();

        const std::string headline = review.headline();
        const bool faulty = review.first_fault() != nullptr;
        const float left = name_end + 16, right = std::min(left + width_of(headline) + 20, buttons - 12);
        const Area pill{{left, top}, {right, top + ImGui::GetFrameHeight()}};
        if (faulty) {
            if (hot_spot("fault", pill)) desk.go_to_fault();
            fill(pill, palette::faded(palette::fault, ImGui::IsItemHovered() ? 0.25F : 0.14F), 5);
            if (ImGui::IsItemHovered()) tooltip(headline + "\nGo there (b)");
        }
        write(pill.grown(-10), headline, faulty ? palette::fault : palette::muted);
        if (review.expected() != nullptr && buttons - right > 100)
            write({{right + 14, area.min.y}, {buttons - 12, area.max.y}},
                  "expected: " + shown(review.reels().expected), palette::expected);

        move_to({buttons, top});
        desk.wants_take_over |= chip(take_over, true, "Play on from this tick into a new reel (t)");
        ImGui::SameLine();
        desk.wants_help |= chip("Keys", false, "List the keys (?)");
        dialog("keys", desk.wants_help, list_keys);
        ask_where_to_record(desk);
    });
}

void TitleBar::ask_where_to_record(Desk& desk) {
    if (desk.wants_take_over) {
        desk.transport.step(0);
        reel_ =
            fmt::format("{}-from-{}.reel", desk.review.reels().actual.stem().string(), desk.transport.tick());
    }
    dialog("take over", desk.wants_take_over, [&] {
        wrap(fmt::format("Play on from tick {} into the new reel", desk.transport.tick()), palette::text);
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(360);
        const bool entered = ImGui::InputText("##reel", &reel_, ImGuiInputTextFlags_EnterReturnsTrue);
        ImGui::SameLine();
        const bool confirmed = chip("Play", true) || entered;
        if (confirmed) desk.take_over(reel_);
        return confirmed;
    });
}

} // namespace tickreel::view
