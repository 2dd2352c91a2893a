#include "viewer/widgets.hpp"

namespace tickreel::view {
namespace {

ImVec4 floats_of(Colour colour) { return ImGui::ColorConvertU32ToFloat4(im_colour(colour)); }

} // namespace

void apply_theme() {
    using namespace palette;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {padding, 8};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 6};
    style.WindowMinSize = {1, 1};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.PopupRounding = 5;
    style.ScrollbarSize = 10;
    const std::initializer_list<std::pair<ImGuiCol, Colour>> colours{{ImGuiCol_Text, text},
                                                                     {ImGuiCol_TextDisabled, muted},
                                                                     {ImGuiCol_PopupBg, raised},
                                                                     {ImGuiCol_Border, faint},
                                                                     {ImGuiCol_FrameBg, backdrop},
                                                                     {ImGuiCol_Button, raised},
                                                                     {ImGuiCol_ButtonHovered, hovered},
                                                                     {ImGuiCol_ButtonActive, faint},
                                                                     {ImGuiCol_ScrollbarBg, 0},
                                                                     {ImGuiCol_ScrollbarGrab, hovered},
                                                                     {ImGuiCol_Separator, edge},
                                                                     {ImGuiCol_NavHighlight, 0}};
    for (const auto& [part, colour] : colours) style.Colors[part] = floats_of(colour);
}

void panel(const char* name, const Area& area, Colour background, const std::function<void()>& content) {
    ImGui::SetNextWindowPos(im(area.min));
    ImGui::SetNextWindowSize(im(most(area.size(), {1, 1})));
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = floats_of(background);
    if (ImGui::Begin(name, nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                         ImGuiWindowFlags_NoFocusOnAppearing))
        content();
    ImGui::End();
}

float width_of(std::string_view text) {
    return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

float write(const Area& area, std::string_view text, Colour colour) {
    constexpr std::string_view ellipsis = "…";
    std::string shown(text);
    if (width_of(text) > area.size().x + 1) {
        const char* end = nullptr;
        ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), area.size().x - width_of(ellipsis), 0,
                                        shown.c_str(), nullptr, &end);
        shown.replace(static_cast<std::size_t>(end - shown.c_str()), std::string::npos, ellipsis);
    }
    if (area.size().x > 0)
        ImGui::GetWindowDrawList()->AddText(
            {area.min.x, std::round(area.centre().y - ImGui::GetFontSize() / 2)}, im_colour(colour),
            shown.c_str());
    return area.min.x + width_of(shown);
}

void wrap(std::string_view text, Colour colour) {
    ImGui::PushStyleColor(ImGuiCol_Text, im_colour(colour));
    ImGui::TextWrapped("%.*s", static_cast<int>(text.size()), text.data());
    ImGui::PopStyleColor();
}

void fill(const Area& area, Colour colour, float rounding) {
    ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max), im_colour(colour), rounding);
}

void heading(Gui& gui, const char* text) {
    ImGui::PushFont(gui.small_font());
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled("%s", text);
    ImGui::PopFont();
}

void tooltip(std::string_view text) {
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(480);
    wrap(text, palette::text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void triangle(Point centre, Point tip, Colour colour) {
    const Point side{-tip.y * 1.1F, tip.x * 1.1F};
    ImGui::GetWindowDrawList()->AddTriangleFilled(im(centre - tip - side), im(centre + tip),
                                                  im(centre - tip + side), im_colour(colour));
}

void draw_icon(Icon icon, Point centre, Colour colour, float direction) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto at = [&](float x) { return centre + Point{x * direction, 0}; };
    const auto bar = [&](float x, float width) { fill(Area::round(at(x), {width, 12}), colour); };
    const auto stroke = [&](Point arm) {
        list.PathLineTo(im(centre - arm));
        list.PathLineTo(im(centre + arm));
        list.PathStroke(im_colour(colour), ImDrawFlags_None, 2.0F);
    };
    switch (icon) {
    case Icon::play: triangle(at(1), {5 * direction, 0}, colour); break;
    case Icon::pause:
        for (const float x : {-3.0F, 3.0F}) bar(x, 4);
        break;
    case Icon::step:
        bar(-4, 2);
        triangle(at(3), {4 * direction, 0}, colour);
        break;
    case Icon::mark:
        triangle(at(-4), {3 * direction, 0}, colour);
        draw_icon(Icon::diamond, at(5), colour);
        break;
    case Icon::diamond: list.AddNgonFilled(im(centre), 5, im_colour(colour), 4); break;
    case Icon::down: triangle(centre, {0, 4.5F}, colour); break;
    case Icon::cross:
        for (const Point arm : {Point{4, 4}, Point{4, -4}}) stroke(arm);
        break;
    case Icon::dot: list.AddCircleFilled(im(centre), 2.5F, im_colour(colour)); break;
    case Icon::unequal:
        for (const float y : {-2.0F, 2.0F}) fill(Area::round(centre + Point{0, y}, {12, 2}), colour);
        stroke({3, -6});
    }
}

bool icon_button(Icon icon, const char* tip, float direction) {
    const Point size{32, ImGui::GetFrameHeight()}, centre = cursor() + size * 0.5F;
    ImGui::PushID(tip);
    const bool clicked = ImGui::Button("##icon", im(size));
    ImGui::PopID();
    draw_icon(icon, centre, palette::text, direction);
    if (ImGui::IsItemHovered()) tooltip(tip);
    return clicked;
}

bool chip(std::string_view text, bool on, const char* tip) {
    constexpr float widest = 200;
    const Point inset{ImGui::GetStyle().FramePadding.x, 0};
    const Area area{cursor(),
                    cursor() + Point{std::min(width_of(text), widest), ImGui::GetFrameHeight()} + inset * 2};
    const bool clicked = hot_spot(std::to_string(std::hash<std::string_view>()(text)).c_str(), area);
    const bool hovered = ImGui::IsItemHovered();
    if (on || hovered) fill(area, palette::hovered, 5);
    if (!on) ImGui::GetWindowDrawList()->AddRect(im(area.min), im(area.max), im_colour(palette::hovered), 5);
    write({area.min + inset, area.max - inset}, text, on ? palette::text : palette::muted);
    if (hovered && tip != nullptr) tooltip(tip);
    return clicked;
}

bool hot_spot(const char* name, const Area& area) {
    move_to(area.min);
    return ImGui::InvisibleButton(name, im(most(area.size(), {1, 1})));
}

void row_list(const char* name, float height, std::size_t count, std::optional<std::size_t> scroll_to,
              const std::function<void(std::size_t, const Area&, bool)>& row) {
    height = std::max(std::floor(height / row_height), 1.0F) * row_height;
    ImGui::SetNextWindowContentSize({0, static_cast<float>(count) * row_height});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGui::BeginChild(name, {0, height});
    if (scroll_to)
        ImGui::SetScrollY((static_cast<float>(*scroll_to) - std::floor(height / row_height / 3)) *
                          row_height);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(count), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Area area{cursor(), cursor() + Point{ImGui::GetContentRegionAvail().x, row_height}};
            const bool clicked = hot_spot(std::to_string(i).c_str(), area);
            if (ImGui::IsItemHovered()) fill(area, palette::raised, 4);
            row(static_cast<std::size_t>(i), area, clicked);
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleVar();
}

} // namespace tickreel::view
