#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/sim/tween.hpp>
#include <tuple>
#include <vector>

namespace tickreel {

/// A property that owns its tweens, so that two can never fight over it.
template <Tweenable T> class Animated {
public:
    Animated() = default;
    explicit Animated(const T& value) : value_(value) {}

    /// Takes over: drops what was running or to come, and sets out from the present value.
    Animated& to(const T& target, std::int32_t ticks, Ease ease = Ease::linear) {
        return cancel().then(target, ticks, ease);
    }

    /// Takes over, and holds the present value for a delay.
    Animated& after(std::int32_t ticks) { return cancel().wait(ticks); }

    /// Adds a tween to the end of the sequence. One of no ticks is a jump.
    Animated& then(const T& target, std::int32_t ticks, Ease ease = Ease::linear) {
        if (ticks > 0)
            tweens_.push_back({destination(), target, ticks, ease});
        else if (!running())
            value_ = target;
        else if (target != destination())
            tweens_.push_back({target, target});
        return *this;
    }

    /// Adds a pause to the end of the sequence.
    Animated& wait(std::int32_t ticks) { return then(destination(), ticks); }

    /// Stops where it is.
    Animated& cancel() {
        tweens_.clear();
        return *this;
    }

    /// Skips to the end of the sequence.
    Animated& finish() { return to(destination(), 0); }

    /// Advances one tick, and gives the new value.
    const T& step() {
        if (running()) value_ = tweens_.front().step();
        while (running() && !tweens_.front().running()) {
            value_ = tweens_.front().to;
            tweens_.erase(tweens_.begin());
        }
        return value_;
    }

    [[nodiscard]] const T& value() const { return value_; }
    /// Where the sequence ends.
    [[nodiscard]] T destination() const { return running() ? tweens_.back().to : value_; }
    [[nodiscard]] bool running() const { return !tweens_.empty(); }
    [[nodiscard]] std::int32_t ticks_left() const {
        std::int64_t ticks = 0;
        for (const Tween<T>& tween : tweens_) ticks += tween.duration - tween.elapsed;
        return static_cast<std::int32_t>(std::min<std::int64_t>(ticks, INT32_MAX));
    }

    friend bool operator==(const Animated&, const Animated&) = default;

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("value", value_), cereal::make_nvp("tweens", tweens_));
    }

private:
    T value_{};
    std::vector<Tween<T>> tweens_; ///< The first is running.
};

/// Several `Animated` properties, or containers of them, handled as one: `TweenGroup(pos, alpha).step()`.
/// It only refers to them, so make it where it is used.
template <class... Members> class TweenGroup {
public:
    explicit TweenGroup(Members&... members) : members_(members...) {}

    void step() const {
        each([](auto& property) { property.step(); });
    }
    void cancel() const {
        each([](auto& property) { property.cancel(); });
    }
    void finish() const {
        each([](auto& property) { property.finish(); });
    }

    /// Makes each wait for the slowest, so that whatever is added next starts on one tick.
    void join() const {
        each([end = ticks_left()](auto& property) { property.wait(end - property.ticks_left()); });
    }

    [[nodiscard]] bool running() const { return ticks_left() > 0; }
    [[nodiscard]] std::int32_t ticks_left() const {
        std::int32_t longest = 0;
        each([&](const auto& property) { longest = std::max(longest, property.ticks_left()); });
        return longest;
    }

private:
    template <class Action> void each(const Action& action) const {
        std::apply([&](auto&... members) { (visit(members, action), ...); }, members_);
    }

    template <class Member, class Action> static void visit(Member& member, const Action& action) {
        if constexpr (requires { member.ticks_left(); })
            action(member);
        else
            for (auto& inner : member) visit(inner, action);
    }

    std::tuple<Members&...> members_;
};

} // namespace tickreel
