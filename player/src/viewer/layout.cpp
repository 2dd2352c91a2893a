#include "viewer/panels.hpp"

namespace tickreel::view {

Layout::Layout(Desk& desk, Gui& gui)
    : desk_(desk), gui_(gui), timeline_(desk.review.overview()),
      inspector_share_(desk.review.overview().header.with_scene || desk.pictures ? 0.34F : 0.6F) {
    apply_theme();
}

void Layout::lay_out(Point size) {
    gui_.lay_out(size, [&] {
        constexpr float grip = 6;
        const float top = TitleBar::height + 1;
        const float bottom = std::round(size.y - std::min(Timeline::wanted_height(desk_), size.y * 0.42F));
        const float split = std::round(size.x * (1 - inspector_share_));
        title_.show(desk_, gui_, {{}, {size.x, TitleBar::height}});
        stage_.show(desk_, gui_, {{0, top}, {split - grip, bottom - 1}});
        drag_split({{split - grip, top}, {split, bottom - 1}}, size.x);
        inspector_.show(desk_, gui_, {{split, top}, {size.x, bottom - 1}});
        timeline_.show(desk_, gui_, {{0, bottom}, size});
    });
}

void Layout::drag_split(const Area& area, float width) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    panel("split", area, palette::panel, [&] {
        hot_spot("grip", area);
        if (ImGui::IsItemHovered() || ImGui::IsItemActive()) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        if (ImGui::IsItemActive()) inspector_share_ = std::clamp(1 - mouse().x / width, 0.2F, 0.7F);
    });
    ImGui::PopStyleVar();
}

} // namespace tickreel::view
