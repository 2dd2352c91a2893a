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
    if (content() || ImGui::IsKeyPressed(SDL_SCANCODE_ESCAPE)) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

bool list_keys() {
    const auto line = [](std::string_view keys, std::string_view purpose) {
        const Point at = cursor();
        ImGui::Dummy({520, 17});
        write({at, at + Point{200, 17}}, keys, palette::text);
        write({at + Point{200, 0}, at + Point{520, 17}}, purpose, palette::muted);
    };
    for (const Shortcut& key : shortcuts())
        line(key.back.empty() ? std::string(key.forth) : fmt::format("{}     {}", key.back, key.forth),
             key.purpose);
    ImGui::Separator();
    line("Click", "Select a body; plot a field; go to an event");
    line("Drag, wheel", "Pan and zoom the scene; scrub and zoom time");
    line("Shift+drag", "Loop a range of the timeline");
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
