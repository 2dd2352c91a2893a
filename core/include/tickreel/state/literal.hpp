#pragma once

#include <string>
#include <string_view>
#include <tickreel/state/kind.hpp>

namespace tickreel {

/// A number of any type, by value.
struct Numeral {
    Kind kind = Kind::i64;
    int scale = 0;          ///< Fraction bits, for fixed point.
    std::uint64_t bits = 0; ///< A signed integer is sign-extended.

    static Numeral read(Kind kind, int scale, const void* from);

    [[nodiscard]] double to_double() const;

    /// The shortest text that reads back as the same number.
    [[nodiscard]] std::string literal() const;

    /// Integers agree whatever their width and scale. There is one NaN, and -0 is not +0.
    [[nodiscard]] bool operator==(const Numeral& other) const;
};

/// A number of any type, in place.
struct Scalar {
    Kind kind;
    int scale;
    void* data;

    [[nodiscard]] std::string literal() const { return Numeral::read(kind, scale, data).literal(); }

    /// Throws an `Error` that says what the type takes.
    void assign(std::string_view literal) const;
};

template <Number T> Scalar scalar_of(T& number, int scale = 0) { return {kind_of<T>(), scale, &number}; }

/// The text in double quotes, with escapes for quotes, control characters and bytes that are not UTF-8.
std::string quote(std::string_view text);

/// Takes a quoted text off the front of `rest`. Throws `Error` if it is malformed.
std::string unquote(std::string_view& rest);

/// The text with control characters and bytes that are not UTF-8 escaped, safe to show in a terminal.
std::string printable(std::string_view text);

} // namespace tickreel
