#include "bench.hpp"
#include <fmt/format.h>
#if defined(__x86_64__) && __has_include(<xxh_x86dispatch.h>)
#include <xxh_x86dispatch.h>
#else
#include <xxhash.h>
#endif

namespace bench {

void require(bool holds, const std::string& what) {
    if (holds) return;
    fmt::print(stderr, "wrong answer: {}\n", what);
    std::exit(1);
}

std::uint64_t hash(std::span<const std::byte> bytes, std::uint64_t seed) {
    return XXH3_64bits(bytes.data(), bytes.size()) + 31 * seed;
}

} // namespace bench

BENCHMARK_MAIN();
