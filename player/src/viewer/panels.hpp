#pragma once

// The parts of the viewer's window. Each is given its area anew on every frame.

#include "view/desk.hpp"
#include "view/event_list.hpp"
#include "view/outline.hpp"
#include "viewer/widgets.hpp"

namespace tickreel::view {

/// The reel's name, what is wrong with it, and the dialogs.
class TitleBar {
public:
    static constexpr float height = 46;
    void show(Desk& desk, Gui& gui, const Area& area);

private:
    void ask_where_to_record(Desk& desk);

    std::string reel_;
};

/// The scene, with its layers and camera.
class StagePanel {
public:
    void show(Desk& desk, Gui& gui, const Area& area);

private:
    void load_game_picture(Desk& desk);

    std::optional<Scene::Image> picture_;
    TickNumber picture_tick_ = -1;
    bool had_picture_ = false;
};

/// What is wrong on this tick, the state's tree, and the events.
class Inspector {
public:
    void show(Desk& desk, Gui& gui, const Area& area);
    [[nodiscard]] bool busy() const { return coming_events_ != nullptr; }

private:
    void show_state(Desk& desk, Gui& gui, float height);
    void show_events(Desk& desk, Gui& gui);

    OutlineSettings settings_, rows_settings_;
    std::vector<OutlineRow> rows_;
    TickNumber rows_tick_ = -1;

    bool filtered_ = true;
    std::unique_ptr<EventList> events_, coming_events_;
    TickNumber events_tick_ = -1; ///< The one that the list was last scrolled to.
};

/// The transport's buttons, over the marks, lanes and plots.
class Timeline {
public:
    explicit Timeline(const Overview& overview) : span_(static_cast<double>(overview.last_tick) + 1) {}

    [[nodiscard]] static float wanted_height(const Desk& desk);
    void show(Desk& desk, Gui& gui, const Area& area);

private:
    void take_mouse(Desk& desk, const Area& track);

    double first_ = 0, span_; ///< The ticks in sight.
    TickNumber pressed_ = 0, shown_tick_ = -1;
};

/// All the panels, side by side.
class Layout {
public:
    /// A scroll, or a dialog's size, takes Dear ImGui a frame or two.
    static constexpr int frames_to_settle = 3;

    Layout(Desk& desk, Gui& gui);

    [[nodiscard]] bool busy() const { return desk_.busy() || inspector_.busy(); }
    void lay_out(Point size);

private:
    void drag_split(const Area& area, float width);

    Desk& desk_;
    Gui& gui_;
    TitleBar title_;
    StagePanel stage_;
    Inspector inspector_;
    Timeline timeline_;
    float inspector_share_;
};

} // namespace tickreel::view
