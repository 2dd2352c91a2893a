#include <tickreel/collide/collision_buffer.hpp>
#include <tickreel/error.hpp>

namespace tickreel {
namespace {

using Alpha = CollisionBuffer::Alpha;
using Side = Mask::Side;

/// The alpha of each number of stamps, up to as many as make a pixel opaque.
constexpr auto composites = [] {
    std::array<Alpha, 10> alphas{};
    for (std::size_t stamps = 1; stamps < alphas.size(); ++stamps) {
        const int below = alphas[stamps - 1];
        alphas[stamps] = static_cast<Alpha>(below + (CollisionBuffer::one_stamp * (255 - below) + 127) / 255);
    }
    return alphas;
}();
static_assert(composites[2] == CollisionBuffer::two_stamps && composites.back() == 0xFF);

/// The fewest stamps that reach it.
int stamps_for(Alpha threshold) {
    return static_cast<int>(std::ranges::lower_bound(composites, threshold) - composites.begin());
}

Cell shifted(Cell pixel, Cell by) { return {pixel.x + by.x, pixel.y + by.y}; }

struct Step {
    Cell by;
    Side front, back;
};

/// The step along one axis that keeps nearest to the straight line. Going diagonally could slip through a
/// thin diagonal mask.
Step next_step(Cell start, Cell at, Cell end) {
    const std::int64_t width = std::abs(end.x - start.x), height = std::abs(end.y - start.y);
    const std::int64_t across = std::abs(at.x - start.x), down = std::abs(at.y - start.y);
    if ((2 * across + 1) * height <= (2 * down + 1) * width)
        return end.x > at.x ? Step{{1, 0}, Side::right, Side::left} : Step{{-1, 0}, Side::left, Side::right};
    return end.y > at.y ? Step{{0, 1}, Side::bottom, Side::top} : Step{{0, -1}, Side::top, Side::bottom};
}

} // namespace

CollisionBuffer::CollisionBuffer(const Box& area)
    : corner_(pixel_at(area.min)), width_(std::max(area.max.x.ceil() - corner_.x, 0)),
      height_(std::max(area.max.y.ceil() - corner_.y, 0)) {
    if (std::int64_t{width_} * height_ > 1 << 28)
        throw Misuse("a collision buffer can have 2^28 pixels at most");
    stamps_.resize(static_cast<std::size_t>(width_) * height_);
}

std::optional<std::size_t> CollisionBuffer::index(Cell pixel) const {
    const std::int64_t x = std::int64_t{pixel.x} - corner_.x, y = std::int64_t{pixel.y} - corner_.y;
    if (x < 0 || x >= width_ || y < 0 || y >= height_) return std::nullopt;
    return static_cast<std::size_t>(y * width_ + x);
}

std::pair<std::size_t, std::size_t> CollisionBuffer::clipped(Mask::Run run, Cell at) const {
    const std::int32_t x = run.first.x + at.x - corner_.x, y = run.first.y + at.y - corner_.y;
    if (y < 0 || y >= height_) return {};
    return {y * width_ + std::clamp(x, 0, width_), y * width_ + std::clamp(x + run.length, 0, width_)};
}

void CollisionBuffer::add(const Mask& mask, Vec2 pos, int stamps) {
    for (const Mask::Run run : mask.runs())
        for (auto [i, end] = clipped(run, pixel_at(pos)); i < end; ++i)
            stamps_[i] = static_cast<Count>(stamps_[i] + stamps);
}

void CollisionBuffer::add(std::span<const Cell> pixels, Cell at, int stamps) {
    for (const Cell pixel : pixels)
        if (const auto i = index(shifted(pixel, at))) stamps_[*i] = static_cast<Count>(stamps_[*i] + stamps);
}

Alpha CollisionBuffer::alpha(Cell pixel) const {
    const auto i = index(pixel);
    return i ? composites[std::min<std::size_t>(stamps_[*i], composites.size() - 1)] : Alpha{0};
}

bool CollisionBuffer::has_room(const Mask& mask, Vec2 pos, Alpha threshold) const {
    const int too_many = stamps_for(threshold);
    for (const Mask::Run run : mask.runs())
        for (auto [i, end] = clipped(run, pixel_at(pos)); i < end; ++i)
            if (stamps_[i] + 1 >= too_many) return false;
    return true;
}

CollisionBuffer::Move CollisionBuffer::move(const Mask& mask, Vec2 from, Vec2 to, Alpha threshold) {
    const int too_many = stamps_for(threshold);
    const Cell start = pixel_at(from), end = pixel_at(to);
    for (Cell at = start; at != end;) {
        const Step step = next_step(start, at, end);
        const Cell next = shifted(at, step.by);
        for (const Cell offset : mask.edge(step.front)) {
            const Cell pixel = shifted(offset, next);
            if (const auto i = index(pixel); i && stamps_[*i] + 1 >= too_many)
                return {Vec2{at.x, at.y} + (from - Vec2{start.x, start.y}), pixel};
        }
        // The stamp goes along, so the next step and the next mover both see the image as it now is.
        add(mask.edge(step.front), next, 1);
        add(mask.edge(step.back), at, -1);
        at = next;
    }
    return {to, std::nullopt};
}

} // namespace tickreel
