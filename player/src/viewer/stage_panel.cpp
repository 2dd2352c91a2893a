#include "viewer/panels.hpp"
#include "window/pictures.hpp"

namespace tickreel::view {
namespace {

void take_mouse(Desk& desk, const Area& area, const Camera& camera) {
    constexpr float reach = 4, zoom_step = 1.25F;
    const ImGuiIO& io = ImGui::GetIO();
    const Point pointed = camera.to_world(mouse() - area.min);
    const bool released = hot_spot("scene", area);
    if (released && point_of(ImGui::GetMouseDragDelta(ImGuiMouseButton_Left)).length() == 0)
        desk.select(entity_at(desk.review.actual().scene(), desk.hidden, pointed, reach / camera.zoom()));
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        desk.following = false;
        desk.framed = Area::round(desk.framed.centre() - point_of(io.MouseDelta) * (1 / camera.zoom()),
                                  desk.framed.size());
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0)
        desk.zoom(std::pow(zoom_step, io.MouseWheel), desk.following ? desk.framed.centre() : pointed);
}

/// Returns where the bar ends, since many layers take several lines.
float show_bar(Desk& desk, const std::vector<std::string_view>& layers, const Area& area) {
    const float controls = area.max.x - width_of("Close-upWhole stageFollow") - 66 - padding;
    move_to({controls, area.min.y + 8});
    if (chip("Close-up", false, "Close in on the selected entity or the culprits (c)")) desk.close_in();
    ImGui::SameLine();
    if (chip("Whole stage", false, "Show all of the scene (w)")) desk.show_whole_stage();
    ImGui::SameLine();
    if (chip("Follow", desk.following, "Keep the selected entity in the middle (f)")) desk.toggle_following();

    Point next = area.min + Point{padding, 8};
    float right = controls;
    for (const std::string_view layer : layers) {
        const std::string name = printable(layer);
        if (next.x + width_of(name) + 30 > right) {
            next = {area.min.x + padding, next.y + ImGui::GetFrameHeight() + 4};
            right = area.max.x;
        }
        move_to(next);
        if (chip(name, !desk.hidden.contains(layer), "Switch this layer") &&
            !desk.hidden.emplace(layer).second)
            desk.hidden.erase(std::string(layer));
        next.x = ImGui::GetItemRectMax().x + 4;
    }
    return next.y + ImGui::GetFrameHeight() + 8;
}

/// Says what the strokes mean, with a sample of each.
void show_legend(Gui& gui, const Sight& sight, const std::string& note, const Area& area) {
    Point at{area.min.x + padding, area.max.y - 28};
    const auto entry = [&](const std::string& text, const Stroke& stroke) {
        const float sample = stroke.ink != 0 ? 34 : 0;
        const Area plate{at, at + Point{sample + width_of(text) + 16, 20}};
        fill(plate, palette::faded(palette::backdrop, 0.85F), 4);
        gui.paint({{Figure::Form::line, {8, 10}, {sample, 10}, stroke}}, *ImGui::GetWindowDrawList(), at);
        write({at + Point{sample + 8, 0}, plate.max}, text, palette::muted);
        at.x = plate.max.x + 4;
    };
    if (!sight.culprits.empty() || !sight.differing.empty())
        entry(sight.differing.empty() ? "at fault" : "actual", {palette::fault, 0, 2.5F});
    if (sight.ghost != nullptr && !sight.hidden.contains(ghost_layer))
        entry("expected", {palette::expected, 0, 2, true});
    if (!note.empty()) entry(note, {});
}

} // namespace

void StagePanel::show(Desk& desk, Gui& gui, const Area& area) {
    load_game_picture(desk);
    panel("stage", area, palette::backdrop, [&] {
        Sight sight = desk.review.sight(desk.selected);
        sight.picture = picture_ ? &*picture_ : nullptr;
        sight.hidden = desk.hidden;
        std::vector<std::string_view> layers = layer_names(sight);
        // Its switch stays while a picture is being made, and while it is off.
        if (had_picture_ || desk.hidden.contains(picture_layer)) layers.insert(layers.begin(), picture_layer);

        ImGui::PushFont(gui.small_font());
        const Area view{{area.min.x, layers.empty() ? area.min.y : show_bar(desk, layers, area)}, area.max};
        take_mouse(desk, view, {desk.framed, view.size()});
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.PushClipRect(im(view.min), im(view.max));
        gui.paint(draw_scene(sight, {desk.framed, view.size()}), list, view.min);
        show_legend(gui, sight, desk.pictures ? desk.pictures->problem(desk.review.tick()) : "", view);
        list.PopClipRect();
        ImGui::PopFont();

        const std::string_view nothing = "The reel has no scene on this tick.";
        if (layers.empty())
            write(Area::round(view.centre(), {width_of(nothing), 0}), nothing, palette::muted);
    });
}

void StagePanel::load_game_picture(Desk& desk) {
    if (!desk.pictures || (picture_ && picture_tick_ == desk.review.tick())) return;
    picture_tick_ = desk.review.tick();
    picture_ = desk.hidden.contains(picture_layer) ? std::nullopt : load_picture(*desk.pictures, desk.review);
    // Without a scene, the first picture is all that tells how large the world is.
    if (picture_ && !std::exchange(had_picture_, true) && !stage_of(desk.review.actual().scene()))
        desk.framed = desk.whole = {{}, picture_->size};
}

} // namespace tickreel::view
