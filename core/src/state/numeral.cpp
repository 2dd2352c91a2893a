#include <algorithm>
#include <cerrno>
#include <charconv>
#include <clocale>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <limits>
#include <optional>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

/// An integer or fixed-point number as a sign and a size.
struct Magnitude {
    bool negative = false;
    std::uint64_t size = 0;
    int scale = 0;

    bool operator==(const Magnitude&) const = default;
};

Magnitude magnitude_of(const Numeral& number) {
    const bool negative = is_signed(number.kind) && static_cast<std::int64_t>(number.bits) < 0;
    return {negative, negative ? 0 - number.bits : number.bits, number.scale};
}

Magnitude in_lowest_terms(Magnitude number) {
    const int spare_bits = std::min(std::countr_zero(number.size), number.scale);
    return {number.negative, number.size >> spare_bits, number.scale - spare_bits};
}

/// Stops at the first digit that leaves no doubt about the last bit.
std::string decimal_of(Magnitude number) {
    const std::uint64_t one = std::uint64_t{1} << number.scale;
    const fmt::format_int whole(number.size >> number.scale);
    std::string text(number.negative ? 1 : 0, '-');
    text.append(whole.data(), whole.size());
    if (number.size % one == 0) return text;
    text += '.';
    std::uint64_t rest = 10 * (number.size % one) + 5; // The top of the interval that rounds to this number.
    for (std::uint64_t interval = 10;;) {
        if (interval > one) rest = rest + one / 2 - interval / 2; // The last digit aims at its middle.
        text += static_cast<char>('0' + rest / one);
        rest = 10 * (rest % one);
        interval *= 10;
        if (rest <= interval) return text;
    }
}

template <class T> std::optional<T> parse_whole(std::string_view text) {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

#ifdef _LIBCPP_VERSION // Its from_chars takes no floats before version 20.
template <class Float> std::optional<Float> parse_in_c_locale(std::string_view text, auto convert) {
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    if (text.empty() || text[0] == '+' || text.find_first_of("xX \t\n") != std::string_view::npos) return {};
    const std::string ended(text);
    char* end = nullptr;
    errno = 0;
    const Float value = convert(ended.c_str(), &end, plain);
    const bool out_of_range = errno == ERANGE && (value == 0 || std::isinf(value));
    return end == ended.data() + ended.size() && !out_of_range ? std::optional(value) : std::nullopt;
}

template <> std::optional<float> parse_whole(std::string_view text) {
    return parse_in_c_locale<float>(text, strtof_l);
}
template <> std::optional<double> parse_whole(std::string_view text) {
    return parse_in_c_locale<double>(text, strtod_l);
}
#endif

/// Rounds to the nearest fixed-point number. A plain integer takes no fraction but zeros.
std::optional<Magnitude> parse_decimal(std::string_view text, int scale) {
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    const auto whole =
        point == 0 && !fraction.empty() ? 0 : parse_whole<std::uint64_t>(text.substr(0, point));
    if (!whole || fraction.find_first_not_of(scale == 0 ? "0" : "0123456789") != std::string_view::npos)
        return {};

    std::uint64_t halves = 0;
    for (std::size_t place = fraction.size(); place-- > 0;)
        halves = (halves + (static_cast<std::uint64_t>(fraction[place] - '0') << (scale + 1))) / 10;
    const std::uint64_t rounded = (halves + 1) / 2;
    if (*whole > (std::numeric_limits<std::uint64_t>::max() - rounded) >> scale) return {};
    return Magnitude{negative, (*whole << scale) + rounded, scale};
}

std::uint64_t parse_integer(std::string_view text, Kind kind, int scale) {
    const std::uint64_t most = ~std::uint64_t{0} >> (64 - 8 * size_of(kind) + (is_signed(kind) ? 1 : 0));
    const std::uint64_t most_negative = is_signed(kind) ? most + 1 : 0;
    const std::optional<Magnitude> number = parse_decimal(text, scale);
    if (!number || number->size > (number->negative ? most_negative : most))
        throw Error(fmt::format("{} is not a {}number from {} to {}", quote(text), scale == 0 ? "whole " : "",
                                decimal_of({most_negative != 0, most_negative, scale}),
                                decimal_of({false, most, scale})));
    return number->negative ? 0 - number->size : number->size;
}

template <class Float, class Bits> std::uint64_t parse_float(std::string_view text) {
    if (const auto value = parse_whole<Float>(text)) return std::bit_cast<Bits>(*value);
    throw Error(fmt::format("{} is not a number such as 1.5 that a {}-bit float holds", quote(text),
                            8 * sizeof(Bits)));
}

bool parse_boolean(std::string_view text) {
    std::string word(text);
    for (char& c : word) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    if (word == "true" || word == "1") return true;
    if (word == "false" || word == "0") return false;
    throw Error(fmt::format("{} is not true or false", quote(text)));
}

std::uint64_t parse_bits(std::string_view text, Kind kind, int scale) {
    if (kind == Kind::boolean) return parse_boolean(text) ? 1 : 0;
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    if (kind == Kind::f32) return parse_float<float, std::uint32_t>(text);
    if (kind == Kind::f64) return parse_float<double, std::uint64_t>(text);
    return parse_integer(text, kind, scale);
}

} // namespace

Numeral Numeral::read(Kind kind, int scale, const void* from) {
    std::uint64_t bits = 0;
    switch (size_of(kind)) {
    case 1: std::memcpy(&bits, from, 1); break;
    case 2: std::memcpy(&bits, from, 2); break;
    case 4: std::memcpy(&bits, from, 4); break;
    default: std::memcpy(&bits, from, 8);
    }
    const std::size_t unused = 64 - 8 * size_of(kind);
    if (is_signed(kind))
        bits = static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << unused) >> unused);
    return {kind, scale, bits};
}

double Numeral::to_double() const {
    if (kind == Kind::f32) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (kind == Kind::f64) return std::bit_cast<double>(bits);
    const Magnitude number = magnitude_of(*this);
    return std::ldexp(static_cast<double>(number.size), -scale) * (number.negative ? -1 : 1);
}

std::string Numeral::literal() const {
    if (kind == Kind::boolean && bits <= 1) return bits == 1 ? "true" : "false";
    if (!is_float(kind)) return decimal_of(magnitude_of(*this));
    const double value = to_double();
    if (std::isnan(value)) return "nan";
    return kind == Kind::f32 ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
}

bool Numeral::operator==(const Numeral& other) const {
    if (is_float(kind) != is_float(other.kind)) return false;
    if (!is_float(kind)) return in_lowest_terms(magnitude_of(*this)) == in_lowest_terms(magnitude_of(other));
    const double a = to_double(), b = other.to_double();
    return std::bit_cast<std::uint64_t>(a) == std::bit_cast<std::uint64_t>(b) ||
           (std::isnan(a) && std::isnan(b));
}

void Scalar::assign(std::string_view literal) const {
    const std::uint64_t bits = parse_bits(literal, kind, scale);
    std::memcpy(data, &bits, size_of(kind));
}

} // namespace tickreel
