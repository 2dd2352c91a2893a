#pragma once

#include <algorithm>
#include <compare>
#include <concepts>
#include <cstdint>
#include <limits>

namespace tickreel {

/// For refusing arguments that would pass through an integer and lose their fraction.
template <class... T>
concept AnyFloat = (std::floating_point<T> || ...);

/// A number from -524288 to just under 524288, in steps of 1/4096, that is the same on every machine.
/// Results round toward zero, so mirrored motion stays mirrored, and saturate at the ends of the range.
class Fixed {
public:
    static constexpr int fraction_bits = 12;
    static constexpr std::int64_t scale = std::int64_t{1} << fraction_bits;

    constexpr Fixed() = default;
    constexpr Fixed(std::int64_t whole) : raw_(saturate(saturate(whole) * scale)) {}
    /// It would pass through an integer and lose its fraction: use `from_double` or `ratio`.
    template <std::floating_point T> Fixed(T) = delete;

    static constexpr Fixed from_raw(std::int64_t raw) {
        Fixed number;
        number.raw_ = saturate(raw);
        return number;
    }

    /// Dividing by zero saturates on the numerator's side, and 0/0 is 0.
    static constexpr Fixed ratio(std::int32_t numerator, std::int32_t denominator) {
        if (denominator == 0) return from_raw(numerator * (std::int64_t{1} << 31));
        return from_raw(numerator * scale / denominator);
    }
    template <class A, class B>
        requires AnyFloat<A, B>
    static Fixed ratio(A, B) = delete;

    /// The nearest step. NaN gives 0.
    static constexpr Fixed from_double(double value) {
        if (!(value < 0 || value > 0)) return {};
        const auto half_steps = static_cast<std::int64_t>(std::clamp(value, -1e6, 1e6) * (2 * scale));
        return from_raw(half_steps / 2 + half_steps % 2);
    }

    static constexpr Fixed lowest() { return from_raw(Limits::min()); }
    static constexpr Fixed highest() { return from_raw(Limits::max()); }
    static constexpr Fixed epsilon() { return from_raw(1); }

    [[nodiscard]] constexpr std::int32_t raw() const { return raw_; }
    [[nodiscard]] constexpr std::int32_t floor() const { return raw_ >> fraction_bits; }
    [[nodiscard]] constexpr std::int32_t ceil() const { return floor() + (raw_ % scale != 0 ? 1 : 0); }
    /// Halves go up.
    [[nodiscard]] constexpr std::int32_t round() const {
        return floor() + ((raw_ >> (fraction_bits - 1)) & 1);
    }
    [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw_) / scale; }
    [[nodiscard]] constexpr float to_float() const { return static_cast<float>(to_double()); }

    friend constexpr auto operator<=>(Fixed, Fixed) = default;
    friend constexpr Fixed operator-(Fixed a) { return from_raw(-a.wide()); }
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(a.wide() + b.wide()); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(a.wide() - b.wide()); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) { return from_raw(a.wide() * b.wide() / scale); }
    friend constexpr Fixed operator/(Fixed a, Fixed b) { return ratio(a.raw_, b.raw_); }

    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }

    /// `raw()` with room for exact sums and products.
    [[nodiscard]] constexpr std::int64_t wide() const { return raw_; }

    template <class Ar> std::int32_t save_minimal(const Ar&) const { return raw_; }
    template <class Ar> void load_minimal(const Ar&, const std::int32_t& raw) { raw_ = raw; }

private:
    using Limits = std::numeric_limits<std::int32_t>;

    static constexpr std::int32_t saturate(std::int64_t raw) {
        return static_cast<std::int32_t>(std::clamp<std::int64_t>(raw, Limits::min(), Limits::max()));
    }

    std::int32_t raw_ = 0;
};

constexpr Fixed abs(Fixed number) { return number < 0 ? -number : number; }

/// Exactly `from` at 0 and `to` at 1, however far apart they are.
constexpr Fixed lerp(Fixed from, Fixed to, Fixed progress) {
    return Fixed::from_raw(from.wide() + (to.wide() - from.wide()) * progress.wide() / Fixed::scale);
}

/// Rounds down. A negative number gives 0.
Fixed sqrt(Fixed number);

/// The greatest integer whose square is at most `number`.
std::uint32_t integer_sqrt(std::uint64_t number);

} // namespace tickreel
