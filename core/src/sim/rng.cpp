#include <tickreel/sim/rng.hpp>

namespace tickreel {
namespace {

std::uint64_t fnv1a(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3;
    return hash;
}

/// SplitMix64's finalizer.
std::uint64_t scrambled(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

} // namespace

Rng::Rng(std::uint64_t seed, std::uint64_t stream) : increment_((stream << 1) | 1) {
    next();
    state_ += seed;
    next();
}

// PCG streams that start from one state are correlated, so the name picks the state too.
Rng::Rng(std::uint64_t seed, std::string_view stream) : Rng(scrambled(seed + fnv1a(stream)), fnv1a(stream)) {}

std::uint32_t Rng::below(std::uint32_t bound) {
    if (bound == 0) return next();
    // Lemire's method: scale, and draw again for the few values that would make some results likelier.
    while (true) {
        const std::uint64_t scaled = std::uint64_t{next()} * bound;
        const auto fraction = static_cast<std::uint32_t>(scaled);
        if (fraction >= bound || fraction >= (0 - bound) % bound)
            return static_cast<std::uint32_t>(scaled >> 32);
    }
}

std::int32_t Rng::between(std::int32_t least, std::int32_t most) {
    if (most < least) std::swap(least, most);
    const auto count = static_cast<std::uint32_t>(std::int64_t{most} - least + 1);
    return static_cast<std::int32_t>(std::int64_t{least} + below(count));
}

} // namespace tickreel
