#include "reel/word_loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reel/word_loops.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tickreel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::CappedTag<std::uint32_t, 16>;

void add_steps(std::uint32_t* values, const std::uint32_t* steps, std::size_t count) {
    const Wide d;
    std::size_t i = 0;
    for (; i + Lanes(d) <= count; i += Lanes(d))
        StoreU(Add(LoadU(d, values + i), LoadU(d, steps + i)), d, values + i);
    for (; i < count; ++i) values[i] += steps[i];
}

std::size_t find_misses(std::uint32_t* values, const std::uint32_t* steps, const std::uint32_t* now,
                        std::size_t count, std::uint32_t* indices, std::uint32_t* residuals) {
    const Wide d;
    std::size_t i = 0, found = 0;
    for (auto index = Iota(d, 0); i + Lanes(d) <= count;
         i += Lanes(d), index = Add(index, Set(d, static_cast<std::uint32_t>(Lanes(d))))) {
        const auto actual = LoadU(d, now + i);
        const auto residual = Sub(actual, Add(LoadU(d, values + i), LoadU(d, steps + i)));
        const auto missed = Ne(residual, Zero(d));
        StoreU(actual, d, values + i);
        StoreU(Compress(index, missed), d, indices + found);
        StoreU(Compress(residual, missed), d, residuals + found);
        found += CountTrue(d, missed);
    }
    for (; i < count; ++i) {
        indices[found] = static_cast<std::uint32_t>(i);
        residuals[found] = now[i] - values[i] - steps[i];
        values[i] = now[i];
        found += residuals[found] != 0 ? 1 : 0;
    }
    return found;
}

} // namespace tickreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickreel {

HWY_EXPORT(add_steps);
HWY_EXPORT(find_misses);

void add_steps(Word* values, const Word* steps, std::size_t count) {
    HWY_DYNAMIC_DISPATCH(add_steps)(values, steps, count);
}

std::size_t find_misses(Word* values, const Word* steps, const Word* now, std::size_t count,
                        std::uint32_t* indices, std::uint32_t* residuals) {
    return HWY_DYNAMIC_DISPATCH(find_misses)(values, steps, now, count, indices, residuals);
}

} // namespace tickreel
#endif
