#include <tickreel/error.hpp>
#include <tickreel/sim/free_place.hpp>

namespace tickreel {

std::optional<Vec2> find_free_place(const Rings& rings, const std::function<bool(Vec2)>& is_free) {
    if (rings.spacing <= 0 || rings.nearest < 0)
        throw Misuse("find_free_place needs a positive spacing, and a nearest ring of 0 or more");

    const std::int64_t farthest = std::max(rings.nearest, rings.farthest).wide();
    for (std::int64_t radius = rings.nearest.wide(); radius <= farthest; radius += rings.spacing.wide()) {
        constexpr std::int64_t full_turn = Fixed(360).wide();
        const std::int64_t circumference = radius * 710 / 113;
        const auto places = std::clamp<std::int64_t>(circumference / rings.spacing.wide(), 1, full_turn);
        for (std::int64_t place = 0; place < places; ++place) {
            const Angle angle = rings.start + Angle{Fixed::from_raw(full_turn * place / places)};
            const Vec2 candidate = rings.centre + direction(angle) * Fixed::from_raw(radius);
            if (is_free(candidate)) return candidate;
        }
    }
    return std::nullopt;
}

} // namespace tickreel
