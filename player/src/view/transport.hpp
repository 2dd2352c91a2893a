#pragma once

#include "view/overview.hpp"
#include <optional>

namespace tickreel::view {

struct TickRange {
    TickNumber first = 0, last = 0;

    [[nodiscard]] bool has(TickNumber tick) const { return tick >= first && tick <= last; }
};

/// Moves through a reel as a video player does.
class Transport {
public:
    Transport(const Overview& overview, TickNumber tick) : overview_(overview), tick_(tick) {}

    [[nodiscard]] TickNumber tick() const { return tick_; }
    /// 1 forwards, -1 backwards, 0 at rest.
    [[nodiscard]] int direction() const { return direction_; }
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] const std::optional<TickRange>& loop() const { return loop_; }

    /// Pauses there, or at the nearer end.
    void go_to(TickNumber tick);
    void step(TickNumber ticks) { go_to(tick_ + ticks); }
    void go_to_mark(int direction, bool with_events);

    /// Pauses if it is playing that way. From the far end, it starts over.
    void toggle_play(int direction);
    void scale_speed(double factor);
    void advance(double seconds);

    void set_loop(TickNumber one_end, TickNumber other_end);
    void loop_from_here() {
        set_loop(tick_, loop_ && loop_->last > tick_ ? loop_->last : overview_.last_tick);
    }
    void loop_to_here() { set_loop(loop_ && loop_->first < tick_ ? loop_->first : 0, tick_); }
    /// A new loop takes a second on each side.
    void toggle_loop();

private:
    [[nodiscard]] TickNumber inside(TickNumber tick) const;

    const Overview& overview_;
    TickNumber tick_;
    int direction_ = 0;
    double speed_ = 1, ticks_owed_ = 0;
    std::optional<TickRange> loop_;
};

} // namespace tickreel::view
