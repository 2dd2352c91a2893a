#pragma once

#include <algorithm>
#include <cereal/types/vector.hpp>
#include <concepts>
#include <cstdint>
#include <tickreel/error.hpp>
#include <vector>

namespace tickreel {

enum class Repeat : std::uint8_t {
    once,     ///< Then it stays on the last frame.
    loop,     ///< 0 1 2 0 1 2
    ping_pong ///< 0 1 2 1 0 1
};

/// An animation whose frames are rendered once. It has no clock, so any number of things can share one: each
/// keeps only its age in ticks.
template <class Frame> class Flipbook {
public:
    struct Plan {
        std::int32_t frames = 1;
        std::int32_t ticks_per_frame = 1;
        Repeat repeat = Repeat::once;
    };

    /// Calls `render(0)`, `render(1)` and so on, in order.
    template <std::invocable<std::int32_t> Render>
    Flipbook(const Plan& plan, Render render) : ticks_per_frame_(plan.ticks_per_frame), repeat_(plan.repeat) {
        if (plan.frames < 1 || plan.ticks_per_frame < 1)
            throw Misuse("a flipbook needs at least one frame, and at least one tick a frame");
        frames_.reserve(plan.frames);
        for (std::int32_t index = 0; index < plan.frames; ++index) frames_.push_back(render(index));
    }

    /// What shows `age` ticks after the start. Before the start, that is the first frame.
    [[nodiscard]] const Frame& at(std::int64_t age) const {
        const std::int64_t page = std::max<std::int64_t>(age, 0) / ticks_per_frame_;
        const std::int64_t last = std::ssize(frames_) - 1;
        const std::int64_t place = repeat_ == Repeat::once ? std::min(page, last) : page % pages();
        return frames_[static_cast<std::size_t>(place <= last ? place : 2 * last - place)];
    }

    /// In ticks, until it ends or repeats.
    [[nodiscard]] std::int64_t duration() const { return pages() * ticks_per_frame_; }
    [[nodiscard]] bool finished(std::int64_t age) const {
        return repeat_ == Repeat::once && age >= duration();
    }

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("frames", frames_), cereal::make_nvp("ticks_per_frame", ticks_per_frame_),
           cereal::make_nvp("repeat", repeat_));
    }

private:
    [[nodiscard]] std::int64_t pages() const {
        const std::int64_t count = std::ssize(frames_);
        return repeat_ == Repeat::ping_pong && count > 1 ? 2 * count - 2 : count;
    }

    std::vector<Frame> frames_;
    std::int32_t ticks_per_frame_;
    Repeat repeat_;
};

} // namespace tickreel
