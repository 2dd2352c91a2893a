#define BOOST_ALLOW_DEPRECATED_HEADERS // Boost 1.74 includes one itself.

#include "collide/sorting.hpp"
#include "pair_finders.hpp"
#include <boost/geometry/algorithms/intersects.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace bench {
namespace {

namespace geometry = boost::geometry;

/// Packed anew on each tick, as every body has moved. Its pairs are put in order by our own sort.
class BoostRtree {
public:
    Pairs operator()(Bodies bodies) {
        items_.clear();
        for (tickreel::BodyId id = 0; id < bodies.size(); ++id) {
            const auto [min, max] = bodies[id].bounds;
            items_.emplace_back(Box(Point(min.x.raw(), min.y.raw()), Point(max.x.raw(), max.y.raw())), id);
        }
        const geometry::index::rtree<Item, geometry::index::linear<16>> tree(items_);

        pairs_.clear();
        // The tree's own order spares the cache.
        for (const Item& item : tree)
            tree.query(geometry::index::intersects(item.first),
                       boost::make_function_output_iterator([&](const Item& near) {
                           if (item.second < near.second) pairs_.push_back({item.second, near.second});
                       }));
        return tickreel::sort_pairs(pairs_, bodies.size(), spare_, keys_);
    }

private:
    using Point = geometry::model::point<double, 2, geometry::cs::cartesian>;
    using Box = geometry::model::box<Point>;
    using Item = std::pair<Box, tickreel::BodyId>;

    std::vector<Item> items_;
    std::vector<tickreel::BodyPair> pairs_, spare_;
    std::vector<std::uint32_t> keys_;
};

} // namespace

PairFinder boost_rtree(const Swarm& /*swarm*/) { return BoostRtree(); }

} // namespace bench
