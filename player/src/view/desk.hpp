#pragma once

#include "view/graphics.hpp"
#include "view/series.hpp"

namespace tickreel::view {

/// A field that is watched over the whole reel, in both runs.
struct Plot {
    Plot(const Review& review, const std::string& field);

    std::string path;
    Series actual;
    std::optional<Series> expected;
    bool pinned = false; ///< It stays when another field is chosen.
};

/// All that the user has set up in the viewer, apart from how it is drawn.
class Desk {
public:
    Desk(Review& shown, const ViewSettings& settings);

    /// Brings the review up to the transport, and takes in what other threads and processes have finished.
    void update(double seconds);
    /// Whether there will be more to show without any input.
    [[nodiscard]] bool busy() const;

    void select(Id entity);
    /// Plots the field, and makes it the one whose changes are jumped to.
    void watch(const std::string& path);
    void go_to_change(int direction);
    void go_to_fault();

    void close_in();
    void show_whole_stage();
    void toggle_following();
    /// Keeps the point where it is on the screen.
    void zoom(float factor, Point about);

    /// Starts `record --from --at` in a process of its own.
    void take_over(const std::string& reel);
    /// Closing the viewer must not end what a person is playing.
    void wait_for_take_over();

    Review& review;
    Transport transport;
    std::optional<GamePictures> pictures;
    std::list<Plot> plots; ///< The last is the watched field's.

    Id selected = Scene::no_entity;
    Area framed;
    Area whole; ///< All that there is to see.
    bool following = false;
    LayerNames hidden;

    std::string message; ///< What the last action had to say.
    bool wants_help = false, wants_take_over = false, wants_search = false, wants_to_quit = false;

private:
    void seek_change();
    void collect_take_over();

    const ViewSettings& settings_;
    int change_sought_ = 0;
    std::optional<Process> recording_;
};

} // namespace tickreel::view
