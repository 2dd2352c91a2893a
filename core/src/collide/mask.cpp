#include <tickreel/collide/mask.hpp>
#include <tickreel/error.hpp>

namespace tickreel {

Mask::Mask(const Collider& body, Fixed scale) {
    Collider large = Box{body.core.min * scale, body.core.max * scale};
    large.radius = body.radius * scale;
    const Box area = bounds(large);
    if (scale <= 0 || std::max(area.size().x, area.size().y) > most_pixels_across)
        throw Misuse("a mask needs a positive scale, and can be 4096 pixels across at most");

    const Cell first{area.min.x.floor(), area.min.y.floor()};
    const Cell last{std::max(first.x, area.max.x.ceil() - 1), std::max(first.y, area.max.y.ceil() - 1)};
    CellRange{first, last}.for_each([&](Cell pixel) {
        if (large.radius == 0 || overlaps(large, Box{{pixel.x, pixel.y}, {pixel.x + 1, pixel.y + 1}}))
            add(pixel);
    });
    find_edges();
}

Mask::Mask(std::span<const std::uint8_t> image, std::int32_t width, Cell registration) {
    if (width < 1 || width > most_pixels_across || image.size() % width != 0 ||
        image.size() / width > most_pixels_across)
        throw Misuse("a mask's image needs whole rows, and can be 4096 pixels across at most");
    if (std::max(std::abs(std::int64_t{registration.x}), std::abs(std::int64_t{registration.y})) >
        Fixed::highest().floor())
        throw Misuse("a mask's registration point must lie in the range of Fixed");

    for (std::int32_t at = 0; at < std::ssize(image); ++at)
        if (image[at] != 0) add({at % width - registration.x, at / width - registration.y});
    find_edges();
}

bool Mask::covers(Cell pixel) const {
    const auto run = std::ranges::lower_bound(runs_, std::pair(pixel.y, pixel.x), {}, [](const Run& r) {
        return std::pair(r.first.y, r.first.x + r.length - 1);
    });
    return run != runs_.end() && run->first.y == pixel.y && run->first.x <= pixel.x;
}

/// Pixels come row by row.
void Mask::add(Cell pixel) {
    if (!runs_.empty() && runs_.back().first == Cell{pixel.x - runs_.back().length, pixel.y})
        ++runs_.back().length;
    else
        runs_.push_back({pixel, 1});
}

void Mask::find_edges() {
    edges_ = {};
    auto& [right, left, bottom, top] = edges_;
    for (const auto [first, length] : runs_) {
        left.push_back(first);
        right.push_back({first.x + length - 1, first.y});
        for (std::int32_t x = first.x; x < first.x + length; ++x) {
            if (!covers({x, first.y + 1})) bottom.push_back({x, first.y});
            if (!covers({x, first.y - 1})) top.push_back({x, first.y});
        }
    }
}

} // namespace tickreel
