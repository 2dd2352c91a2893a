#pragma once

#include <cereal/archives/binary.hpp>
#include <ostream>
#include <sstream>
#include <tickreel/kit.hpp>

namespace tickreel {

inline std::ostream& operator<<(std::ostream& out, Fixed number) { return out << number.raw() << "/4096"; }
inline std::ostream& operator<<(std::ostream& out, Vec2 v) { return out << '(' << v.x << ", " << v.y << ')'; }

/// Every magnitude is as likely as any other, and the ends of the range come up often.
inline Fixed any_fixed(Rng& rng) {
    if (rng.chance(1, 10)) return rng.chance(1, 2) ? Fixed::lowest() : Fixed::highest();
    const auto bits = static_cast<std::int32_t>(rng.next());
    return Fixed::from_raw(bits >> rng.below(32));
}

inline Vec2 any_vec2(Rng& rng) { return {any_fixed(rng), any_fixed(rng)}; }

template <class T> T saved_and_loaded(const T& value) {
    std::stringstream stream;
    cereal::BinaryOutputArchive{stream}(value);
    T loaded;
    cereal::BinaryInputArchive{stream}(loaded);
    return loaded;
}

} // namespace tickreel
