#include "sorting.hpp"
#include <bit>
#include <tickreel/collide/spatial_hash.hpp>

namespace tickreel {
namespace {

/// Each level takes bodies up to four times as large as the last one's, so these cover all 32 bits.
constexpr std::size_t level_count = 17;

int bits(std::int64_t length) { return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(length))); }

} // namespace

/// Neighbours in a row get neighbouring buckets, which spares the cache.
inline std::size_t SpatialHash::Level::bucket(std::int64_t column, std::int64_t row) const {
    const std::uint64_t row_start =
        (static_cast<std::uint64_t>(row) * 0x9E3779B97F4A7C15) >> (64 - bucket_bits);
    // Without this, bodies a power of two apart in one row would all share a bucket.
    const std::uint64_t lap = (static_cast<std::uint64_t>(column >> bucket_bits) * 0xC2B2AE3D27D4EB4F) >> 32;
    return static_cast<std::size_t>((row_start + lap + static_cast<std::uint64_t>(column)) &
                                    ((std::uint64_t{1} << bucket_bits) - 1));
}

void SpatialHash::Level::file(std::span<const Body> bodies) {
    shift = bits(std::max(widest, tallest)) + 1;
    bucket_bits = bits(std::ssize(members)) + 1;
    entries.resize(members.size());
    counting_sort(
        members.size(), std::size_t{1} << bucket_bits, starts,
        [&](std::size_t i) {
            const Vec2 corner = bodies[members[i]].bounds.min;
            return bucket(corner.x.wide() >> shift, corner.y.wide() >> shift);
        },
        [&](std::size_t i, std::uint32_t place) { entries[place] = {bodies[members[i]], members[i]}; });
}

/// Calls `visit(id, hit)` for misses too, as a branch on each could not be predicted.
template <class Visit>
void SpatialHash::Level::visit_touching(const Box& area, TypeMask wanted, Visit visit) const {
    if ((types & wanted) == 0) return;
    const auto matches = [&](const Body& body) {
        return int{touches(area, body.bounds)} & int{(body.type & wanted) != 0};
    };
    const std::int64_t left = (area.min.x.wide() - widest) >> shift, right = area.max.x.wide() >> shift;
    const std::int64_t top = (area.min.y.wide() - tallest) >> shift, bottom = area.max.y.wide() >> shift;

    // An area of more cells than there are bodies is quicker to search body by body.
    if (bottom < top || right - left >= std::ssize(entries) / (bottom - top + 1)) {
        for (const Entry& entry : entries) visit(entry.id, matches(entry.body) != 0);
        return;
    }
    for (std::int64_t row = top; row <= bottom; ++row) {
        for (std::int64_t column = left; column <= right; ++column) {
            const std::size_t home = bucket(column, row);
            for (std::uint32_t i = starts[home]; i < starts[home + 1]; ++i) {
                // Cells share buckets, so a body counts only in its own.
                const Vec2 corner = entries[i].body.bounds.min;
                const int at_home =
                    int{corner.x.wide() >> shift == column} & int{corner.y.wide() >> shift == row};
                visit(entries[i].id, (matches(entries[i].body) & at_home) != 0);
            }
        }
    }
}

void SpatialHash::rebuild(std::span<const Body> bodies) {
    if (bodies.data() != bodies_.data() || bodies.size() != bodies_.size())
        bodies_.assign(bodies.begin(), bodies.end());
    levels_.resize(level_count);
    for (Level& level : levels_) {
        level.members.clear();
        level.types = 0;
        level.widest = level.tallest = 0;
    }
    for (BodyId id = 0; id < bodies_.size(); ++id) {
        const auto& [box, type] = bodies_[id];
        if (type == 0) continue;
        const std::int64_t wide = box.max.x.wide() - box.min.x.wide(),
                           tall = box.max.y.wide() - box.min.y.wide();
        Level& level = levels_[bits(std::max<std::int64_t>({wide, tall, 0})) / 2];
        level.members.push_back(id);
        level.types |= type;
        level.widest = std::max(level.widest, wide);
        level.tallest = std::max(level.tallest, tall);
    }
    for (Level& level : levels_) level.file(bodies_);
}

std::span<const BodyPair> SpatialHash::pairs(TypeMask one, TypeMask other) {
    std::size_t count = 0;
    // A pair is found once: from its smaller body, or on one level from the lower id.
    for (auto home = levels_.begin(); home != levels_.end(); ++home) {
        for (auto level = home; level != levels_.end(); ++level) {
            if (level->entries.empty()) continue;
            for (const Entry& entry : home->entries)
                level->visit_touching(entry.body.bounds, partners(entry.body.type, one, other),
                                      [&](BodyId id, bool hit) {
                                          make_room(pairs_, count + 1);
                                          pairs_[count] = {entry.id, id};
                                          count += int{hit} & (int{level != home} | int{entry.id < id});
                                      });
        }
    }
    return sort_pairs({pairs_.data(), count}, bodies_.size(), spare_pairs_, keys_);
}

std::span<const BodyId> SpatialHash::query(const Box& area, TypeMask types) {
    std::size_t count = 0;
    for (const Level& level : levels_)
        level.visit_touching(area, types, [&](BodyId id, bool hit) {
            make_room(found_, count + 1);
            found_[count] = id;
            count += int{hit};
        });
    const std::span found(found_.data(), count);
    std::ranges::sort(found);
    return found;
}

} // namespace tickreel
