#include "view/transport.hpp"
#include <algorithm>

namespace tickreel::view {

TickNumber Transport::inside(TickNumber tick) const {
    return std::clamp<TickNumber>(tick, 0, overview_.last_tick);
}

void Transport::go_to(TickNumber tick) {
    tick_ = inside(tick);
    direction_ = 0;
}

void Transport::go_to_mark(int direction, bool with_events) {
    for (TickNumber tick = tick_ + direction; tick == inside(tick); tick += direction) {
        if ((with_events && overview_.event_counts[tick] > 0) ||
            std::ranges::binary_search(overview_.marks, tick, {}, &Mark::tick)) {
            go_to(tick);
            return;
        }
    }
}

void Transport::toggle_play(int direction) {
    direction_ = direction_ == direction ? 0 : direction;
    ticks_owed_ = 0;
    if (direction_ != 0 && !loop_ && inside(tick_ + direction) == tick_) tick_ = overview_.last_tick - tick_;
}

void Transport::scale_speed(double factor) { speed_ = std::clamp(speed_ * factor, 1.0 / 32, 32.0); }

void Transport::advance(double seconds) {
    if (direction_ == 0) return;
    ticks_owed_ += seconds * speed_ * overview_.header.tick_rate;
    const auto ticks = static_cast<TickNumber>(ticks_owed_);
    ticks_owed_ -= static_cast<double>(ticks);
    tick_ += direction_ * ticks;
    if (loop_ && !loop_->has(tick_))
        tick_ = direction_ > 0 ? loop_->first : loop_->last;
    else if (tick_ != inside(tick_))
        go_to(tick_);
}

void Transport::set_loop(TickNumber one_end, TickNumber other_end) {
    loop_ = {inside(std::min(one_end, other_end)), inside(std::max(one_end, other_end))};
}

void Transport::toggle_loop() {
    if (loop_)
        loop_.reset();
    else
        set_loop(tick_ - overview_.header.tick_rate, tick_ + overview_.header.tick_rate);
}

} // namespace tickreel::view
