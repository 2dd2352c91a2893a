#include "view/playhead.hpp"
#include "view/read_scene.hpp"
#include <tickreel/error.hpp>

namespace tickreel::view {

void Playhead::seek(TickNumber tick) {
    if (frame_ != nullptr && frame_->tick == tick) return;
    state_ = earlier_state_ = std::nullopt;
    try {
        read_on_to(tick);
    } catch (const Error&) {
        frame_ = nullptr; // The ticks on either side of a damaged one are still worth seeing.
    }
    if (frame_ != nullptr) return;
    scene_ = {};
    trails_.clear();
}

void Playhead::read_on_to(TickNumber tick) {
    const auto with_state = [](const Frame* frame) {
        return frame != nullptr && frame->state != nullptr ? frame : nullptr;
    };
    TickNumber next = std::max<TickNumber>(tick - history_, 0);
    if (frame_ != nullptr && frame_->tick >= next && frame_->tick < tick) {
        next = frame_->tick + 1;
    } else {
        frame_ = nullptr;
        trails_.clear();
    }
    earlier_.root = {};
    for (; next <= tick; ++next) {
        if (next == tick && frame_ != nullptr) earlier_ = *frame_->state;
        frame_ = with_state(reader_.seek(next));
        if (frame_ == nullptr) return;
        scene_ = read_scene(*frame_->scene);
        trails_.push_back(footprints_of(scene_));
        if (std::ssize(trails_) > history_ + 1) trails_.pop_front();
    }
    const auto root_of = [](const Snapshot& snapshot, Tree& tree) -> std::optional<Value> {
        if (snapshot.root.count == 0) return {};
        tree.index(snapshot);
        return tree.root();
    };
    earlier_state_ = root_of(earlier_, earlier_tree_);
    state_ = root_of(*frame_->state, tree_);
}

} // namespace tickreel::view
