#pragma once

#include "picture/draw_scene.hpp"
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/value.hpp>

namespace tickreel::view {

/// One reel, held open at one tick.
class Playhead {
public:
    /// `history` is how many earlier ticks it looks back on, for trails and for what has changed.
    Playhead(const std::filesystem::path& reel, TickNumber history)
        : reader_(reel, ReelReader::Depth::scenes), history_(history) {}

    void seek(TickNumber tick);

    /// Null where the reel has no state. Valid until the next `seek`, as is all that follows.
    [[nodiscard]] const Frame* frame() const { return frame_; }
    [[nodiscard]] const std::optional<Value>& state() const { return state_; }
    [[nodiscard]] const std::optional<Value>& earlier_state() const { return earlier_state_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const std::deque<Footprints>& trails() const { return trails_; }

private:
    void read_on_to(TickNumber tick);

    ReelReader reader_;
    TickNumber history_;
    const Frame* frame_ = nullptr;
    Snapshot earlier_;
    Tree tree_, earlier_tree_;
    std::optional<Value> state_, earlier_state_;
    Scene scene_;
    std::deque<Footprints> trails_;
};

} // namespace tickreel::view
