#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

// A row's function is fast only if all that it calls is inlined. GCC's `flatten` reaches all the way down,
// but Clang's takes one step, so there each function on the way says so again.
#if defined(__clang__) && defined(__OPTIMIZE__)
#define TICKREEL_INLINE [[gnu::always_inline, gnu::flatten]]
#else
#define TICKREEL_INLINE
#endif

namespace tickreel {

static_assert(std::endian::native == std::endian::little,
              "tickreel stores rows as little-endian memory images");

/// What a field holds. Reels store these numbers.
enum class Kind : std::uint8_t {
    boolean,
    i8,
    i16,
    i32,
    i64,
    u8,
    u16,
    u32,
    u64,
    f32,
    f64,
    // These hold a `Link` to rows of another table.
    text,
    list,
    set,
    map,
    rest,   ///< A list of the unnamed values that a hand-written container saves one by one.
    box,    ///< No row or one: an optional, a unique pointer or a variant.
    shared, ///< A box that several fields may point to.
    run,    ///< One stretch of a list whose rows have several shapes.
    // These hold their members in the row itself.
    record,
    array,
};

constexpr bool is_number(Kind kind) { return kind <= Kind::f64; }
constexpr bool is_signed(Kind kind) { return kind >= Kind::i8 && kind <= Kind::i64; }
constexpr bool is_integer(Kind kind) { return kind >= Kind::i8 && kind <= Kind::u64; }
constexpr bool is_float(Kind kind) { return kind == Kind::f32 || kind == Kind::f64; }
constexpr bool is_link(Kind kind) { return kind >= Kind::text && kind <= Kind::run; }
constexpr bool is_pointer(Kind kind) { return kind == Kind::box || kind == Kind::shared; }
constexpr bool is_sequence(Kind kind) {
    return (kind >= Kind::list && kind <= Kind::rest) || kind == Kind::array;
}

/// The bytes that a number or a link takes in a row.
constexpr std::size_t size_of(Kind kind) {
    switch (kind) {
    case Kind::boolean:
    case Kind::i8:
    case Kind::u8: return 1;
    case Kind::i16:
    case Kind::u16: return 2;
    case Kind::i32:
    case Kind::u32:
    case Kind::f32: return 4;
    default: return 8;
    }
}

template <class T>
concept Number =
    (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, long double> && sizeof(T) <= 8;

template <Number T> constexpr Kind kind_of() {
    if constexpr (std::is_enum_v<T>) {
        return kind_of<std::underlying_type_t<T>>();
    } else if constexpr (std::is_same_v<T, bool>) {
        return Kind::boolean;
    } else if constexpr (std::is_floating_point_v<T>) {
        return sizeof(T) == 4 ? Kind::f32 : Kind::f64;
    } else {
        // The sign of plain char and wchar_t depends on the platform; the reel's must not.
        const bool has_sign = std::is_signed_v<T> && !std::is_same_v<T, char> && !std::is_same_v<T, wchar_t>;
        return static_cast<Kind>(static_cast<int>(has_sign ? Kind::i8 : Kind::u8) +
                                 std::countr_zero(sizeof(T)));
    }
}

/// How many bits of the integer that a type saves lie after the binary point. A fixed-point type says so with
/// a `fraction_bits` member, or by specialising this.
template <class T> inline constexpr int fraction_bits = 0;

template <class T>
    requires requires { T::fraction_bits; }
inline constexpr int fraction_bits<T> = T::fraction_bits;

inline constexpr int max_fraction_bits = 56;

} // namespace tickreel
