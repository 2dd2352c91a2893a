#pragma once

#include <bit>
#include <span>
#include <string_view>
#include <tickreel/sim/angle.hpp>
#include <utility>

namespace tickreel {

/// PCG32. It is not a standard random bit generator on purpose: the distributions of <random> and
/// `std::shuffle` differ between libraries.
class Rng {
public:
    Rng() : Rng(0) {}
    explicit Rng(std::uint64_t seed, std::uint64_t stream = 0);
    /// A stream for one purpose, so that drawing more for it does not shift the numbers of any other.
    Rng(std::uint64_t seed, std::string_view stream);

    std::uint32_t next() {
        const std::uint64_t old = state_;
        state_ = old * 6364136223846793005U + increment_;
        return std::rotr(static_cast<std::uint32_t>(((old >> 18) ^ old) >> 27), static_cast<int>(old >> 59));
    }

    /// From 0 to `bound` - 1, without bias. A bound of 0 stands for 2^32.
    std::uint32_t below(std::uint32_t bound);
    /// Both ends are included, and may come in either order.
    std::int32_t between(std::int32_t least, std::int32_t most);
    Fixed between(Fixed least, Fixed most) { return Fixed::from_raw(between(least.raw(), most.raw())); }
    /// True `times` in every `out_of`.
    bool chance(std::uint32_t times, std::uint32_t out_of) { return below(out_of) < times; }
    template <class A, class B>
        requires AnyFloat<A, B>
    void between(A, B) = delete; // Scale `unit_float()`.
    template <class A, class B>
        requires AnyFloat<A, B>
    void chance(A, B) = delete;
    /// From 0 to just under 360 degrees.
    Angle angle() { return {between(Fixed(0), 360 - Fixed::epsilon())}; }
    /// From 0 to just under 1, for games on floats.
    float unit_float() { return static_cast<float>(next() >> 8) * 0x1p-24F; }

    template <class Range> void shuffle(Range&& range) {
        const std::span items(range);
        for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left)
            std::ranges::swap(items[left - 1], items[below(left)]);
    }

    friend bool operator==(const Rng&, const Rng&) = default;

    template <class Ar> void serialize(Ar& ar) {
        ar(cereal::make_nvp("state", state_), cereal::make_nvp("increment", increment_));
    }

private:
    std::uint64_t state_ = 0;
    std::uint64_t increment_;
};

} // namespace tickreel
