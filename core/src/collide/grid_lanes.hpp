// What the grid's vector loops share. Highway includes it anew for each target, hence the guard that toggles.
#if defined(TICKREEL_GRID_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef TICKREEL_GRID_LANES
#undef TICKREEL_GRID_LANES
#else
#define TICKREEL_GRID_LANES
#endif

#include <hwy/highway.h>
#include <tickreel/collide/grid_cells.hpp>

HWY_BEFORE_NAMESPACE();
namespace tickreel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using detail::GridAxis;
using detail::GridCells;
using detail::GridLevel;
using std::int32_t;

using Wide = hn::CappedTag<int32_t, GridCells::padding>;
using Ints = hn::Vec<Wide>;

HWY_INLINE std::uint32_t lanes() { return static_cast<std::uint32_t>(Lanes(Wide())); }
HWY_INLINE Ints all(std::int64_t value) { return Set(Wide(), static_cast<int32_t>(value)); }
HWY_INLINE Ints load(const int32_t* from) { return LoadU(Wide(), from); }
HWY_INLINE auto share_a_bit(Ints a, Ints b) { return Ne(And(a, b), all(0)); }
HWY_INLINE auto first_lanes(std::int64_t count) { return Lt(Iota(Wide(), 0), all(count)); }

/// `axis.cell(at - back)`, kept within 32 bits.
HWY_INLINE Ints cell(const GridAxis& axis, Ints at, std::uint32_t back = 0) {
    const Ints from = Sub(Max(at, all(Fixed::lowest().wide() + back)), all(back));
    return Sub(Min(Max(ShiftRightSame(from, axis.shift), all(axis.first)), all(axis.last)), all(axis.first));
}

HWY_INLINE Ints row_start(const GridLevel& level, Ints row) {
    return Add(all(level.first_cell), Mul(row, all(level.x.count())));
}

} // namespace tickreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
