#pragma once

#include <cereal/types/vector.hpp>
#include <tickreel/collide/broad_phase.hpp>
#include <vector>

namespace tickreel {

/// A broad phase for a world without bounds, rebuilt whenever its bodies have moved. Its memory follows the
/// number of bodies, however far apart they are.
class SpatialHash {
public:
    void rebuild(std::span<const Body> bodies);

    /// Every touching pair that has a body of each set of types. Valid until the next call of `pairs`.
    std::span<const BodyPair> pairs(TypeMask one = any_type, TypeMask other = any_type);

    /// The bodies of those types that touch `area`. Valid until the next call of `query`.
    std::span<const BodyId> query(const Box& area, TypeMask types = any_type);

    [[nodiscard]] std::span<const Body> bodies() const { return bodies_; }

    template <class Ar> void save(Ar& ar) const { ar(cereal::make_nvp("bodies", bodies_)); }
    template <class Ar> void load(Ar& ar) {
        std::vector<Body> all;
        ar(cereal::make_nvp("bodies", all));
        rebuild(all);
    }

private:
    struct Entry {
        Body body;
        BodyId id = 0;
    };

    /// The table for bodies of like size. A body is filed once, under its least corner. Lengths are raw.
    struct Level {
        std::vector<BodyId> members;
        TypeMask types = 0;
        std::int64_t widest = 0, tallest = 0;
        int shift = 0; ///< A cell's side is 2^shift.
        int bucket_bits = 0;
        std::vector<Entry> entries;        ///< By bucket.
        std::vector<std::uint32_t> starts; ///< Each bucket's first entry, and then the end of them all.

        [[nodiscard]] std::size_t bucket(std::int64_t column, std::int64_t row) const;
        void file(std::span<const Body> bodies);
        template <class Visit> void visit_touching(const Box& area, TypeMask wanted, Visit visit) const;
    };

    std::vector<Body> bodies_;
    std::vector<Level> levels_; ///< Smallest bodies first.

    std::vector<std::uint32_t> keys_;
    std::vector<BodyPair> pairs_, spare_pairs_;
    std::vector<BodyId> found_;
};

static_assert(BroadPhase<SpatialHash>);

} // namespace tickreel
