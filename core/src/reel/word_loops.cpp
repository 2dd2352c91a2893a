#include "reel/word_loops.hpp"
#include <algorithm>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "reel/word_loops.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tickreel::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::CappedTag<std::uint32_t, 16>;

void add_steps(std::uint32_t* values, const std::uint32_t* steps, std::size_t count, std::uint32_t times) {
    const Wide d;
    std::size_t i = 0;
    for (; i + Lanes(d) <= count; i += Lanes(d))
        StoreU(Add(LoadU(d, values + i), Mul(LoadU(d, steps + i), Set(d, times))), d, values + i);
    for (; i < count; ++i) values[i] += steps[i] * times;
}

std::size_t find_misses(std::uint32_t* values, const std::uint32_t* steps, const std::uint32_t* now,
                        Block block, std::uint32_t* indices, std::uint32_t* residuals) {
    constexpr std::size_t group = 64; // One mask's worth, so that finding the few misses takes few branches.
    const Wide d;
    std::size_t found = 0;
    for (std::size_t first = block.first; first < block.end; first += group) {
        const std::size_t size = std::min(group, block.end - first);
        std::uint32_t errors[group];
        std::uint64_t missed = 0;
        std::size_t i = 0;
        for (; i + Lanes(d) <= size; i += Lanes(d)) {
            for (const std::uint32_t* words : {now, steps, static_cast<const std::uint32_t*>(values)})
                __builtin_prefetch(words + first + i + block.ahead, 0, 2);
            const auto actual = LoadU(d, now + first + i);
            const auto error = Sub(actual, Add(LoadU(d, values + first + i), LoadU(d, steps + first + i)));
            StoreU(actual, d, values + first + i);
            StoreU(error, d, errors + i);
            std::uint8_t bytes[8];
            std::uint64_t bits = 0;
            std::memcpy(&bits, bytes, StoreMaskBits(d, Ne(error, Zero(d)), bytes));
            missed |= bits << i;
        }
        for (; i < size; ++i) {
            errors[i] = now[first + i] - values[first + i] - steps[first + i];
            values[first + i] = now[first + i];
            missed |= std::uint64_t{errors[i] != 0} << i;
        }
        for (; missed != 0; missed &= missed - 1, ++found) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(missed));
            indices[found] = static_cast<std::uint32_t>(first + lane);
            residuals[found] = errors[lane];
        }
    }
    return found;
}

} // namespace tickreel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tickreel {

HWY_EXPORT(add_steps);
HWY_EXPORT(find_misses);

void add_steps(Word* values, const Word* steps, std::size_t count, Word times) {
    HWY_DYNAMIC_DISPATCH(add_steps)(values, steps, count, times);
}

std::size_t find_misses(Word* values, const Word* steps, const Word* now, Block block, std::uint32_t* indices,
                        std::uint32_t* residuals) {
    return HWY_DYNAMIC_DISPATCH(find_misses)(values, steps, now, block, indices, residuals);
}

} // namespace tickreel
#endif
