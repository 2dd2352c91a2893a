#include "grid_loops.hpp"
#include "sorting.hpp"
#include <tickreel/collide/grid.hpp>

namespace tickreel {

void Grid::rebuild(std::span<const Body> bodies) { file_bodies(bodies, stage_, cells_, keys_); }

std::span<const BodyPair> Grid::pairs(TypeMask one, TypeMask other) {
    const std::size_t count = find_pairs(cells_, one, other, pairs_);
    return sort_pairs({pairs_.data(), count}, cells_.count, spare_pairs_, keys_);
}

std::span<const BodyId> Grid::query(const Box& area, TypeMask types) {
    const std::size_t count = find_bodies(cells_, area, types, found_);
    const std::span found(found_.data(), count);
    std::ranges::sort(found);
    return found;
}

std::vector<Body> Grid::bodies() const {
    std::vector<Body> all(cells_.count);
    for (std::size_t place = 0; place < all.size(); ++place)
        all[cells_.ids[place]] = {
            {{Fixed::from_raw(cells_.left[place]), Fixed::from_raw(cells_.top[place])},
             {Fixed::from_raw(cells_.right[place]), Fixed::from_raw(cells_.bottom[place])}},
            static_cast<TypeMask>(cells_.types[place])};
    return all;
}

} // namespace tickreel
