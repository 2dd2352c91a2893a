// A heap that never uses an address twice. Where a block lands then depends only on the sizes asked for so
// far, and not on when another thread freed what.

#include "shim.hpp"
#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <malloc.h>
#include <sys/mman.h>
#include <utility>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): glibc's own allocator
extern "C" void* __libc_memalign(std::size_t alignment, std::size_t size);
extern "C" void* __libc_realloc(void* block, std::size_t size);
extern "C" void __libc_free(void* block);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace tickreel::shim {
namespace {

constexpr std::size_t header = 16; // It holds the size, and is the least alignment.
constexpr std::size_t page = 1 << 16;
constexpr std::size_t lane_count = 8;
constexpr std::size_t arena_size = std::size_t{1} << (sizeof(void*) == 8 ? 38 : 29);
constexpr std::size_t most_filled = 64 << 20; // A game may reserve far more than it touches.

struct Lane {
    std::size_t used = 0;
    std::byte* newest = nullptr; ///< Its page is kept, since the next block is likely to share it.
};

std::byte* arena = nullptr;
std::array<std::atomic<std::uint16_t>, arena_size / page> users_of_page;
std::array<Lane, lane_count> lanes;
std::uint64_t scatter = 0;

/// As numbers of any type, the last two are far from zero and of either sign.
int fill_byte() { return std::array{0x00, 0x41, 0xC2}[static_cast<std::size_t>(variants().fill)]; }
void fill(void* block, std::size_t size) { std::memset(block, fill_byte(), std::min(size, most_filled)); }

std::size_t offset_of(const void* block) {
    return reinterpret_cast<std::uintptr_t>(block) - reinterpret_cast<std::uintptr_t>(arena);
}
bool is_ours(const void* block) { return arena != nullptr && offset_of(block) < arena_size; }
std::size_t& size_of(void* block) { return static_cast<std::size_t*>(block)[-1]; }

void use_pages(const void* block, std::size_t size) {
    for (std::size_t i = (offset_of(block) - header) / page; i <= (offset_of(block) + size) / page; ++i)
        ++users_of_page[i];
}

void release_pages(const void* block, std::size_t size) {
    for (std::size_t i = (offset_of(block) - header) / page; i <= (offset_of(block) + size) / page; ++i)
        if (--users_of_page[i] == 0) madvise(arena + i * page, page, MADV_DONTNEED);
}

bool open_arena() {
    static bool tried = false;
    if (std::exchange(tried, true)) return arena != nullptr;
    // Each layout has an address of its own, which stays put even where the system randomises the rest.
    scatter = static_cast<std::uint64_t>(variants().layout);
    const auto wanted = static_cast<std::uintptr_t>(0x2000'0000'0000 + scatter * 0x13'5791'0000);
    void* memory = mmap(reinterpret_cast<void*>(wanted), arena_size, // NOLINT(performance-no-int-to-ptr)
                        PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory != MAP_FAILED) arena = static_cast<std::byte*>(memory);
    return arena != nullptr;
}

/// Null if there is no room.
std::byte* place(std::size_t alignment, std::size_t size) {
    const Layout layout = variants().layout;
    const bool scattered = layout >= Layout::scattered;
    const std::size_t lane_size = scattered ? arena_size / lane_count : arena_size;
    const std::uint64_t roll = scattered ? next_random(scatter) : 0;
    const std::size_t lane_number = roll % lane_count, gap = roll / lane_count % 4 * header;
    Lane& lane = lanes[lane_number];
    if (size > lane_size || alignment > page) return nullptr;
    const std::size_t room = gap + alignment + (size / header + 1) * header;
    if (room > lane_size - lane.used) return nullptr;

    const std::size_t start = layout == Layout::falling ? lane_size - lane.used - room : lane.used + gap;
    std::byte* block =
        arena + lane_number * lane_size + ((start + header + alignment - 1) & ~(alignment - 1));
    lane.used += room;
    use_pages(block, size);
    std::byte* edge = layout == Layout::falling ? block : block + size;
    use_pages(edge, 0);
    if (std::byte* before = std::exchange(lane.newest, edge)) release_pages(before, 0);
    size_of(block) = size;
    return block;
}

void* allocate_unfilled(std::size_t alignment, std::size_t size) {
    alignment = std::max(alignment, header);
    void* block = held() && open_arena() ? place(alignment, size) : nullptr;
    return block != nullptr ? block : __libc_memalign(alignment, size);
}

void* allocate(std::size_t alignment, std::size_t size) {
    void* block = allocate_unfilled(alignment, size);
    if (block != nullptr) fill(block, size);
    return block;
}

/// Only the other threads use glibc's allocator, and it aborts if two of them are its first callers.
[[gnu::constructor]] void start_glibc_heap() { __libc_free(__libc_memalign(header, 1)); }

} // namespace

bool holds_heap() {
    void* const make = dlsym(RTLD_DEFAULT, sizeof(std::size_t) == 8 ? "_Znwm" : "_Znwj");
    return is_ours(
        reinterpret_cast<void* (*)(std::size_t)>(make != nullptr ? make : dlsym(RTLD_DEFAULT, "malloc"))(1));
}

/// What the game's locals start as.
[[gnu::noinline]] void settle_stack() {
    std::array<std::byte, 16 << 10> below;
    fill(below.data(), below.size());
    asm volatile("" : : "r"(below.data()) : "memory");
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
SHIM_EXPORT void* malloc(std::size_t size) noexcept { return allocate(header, size); }
SHIM_EXPORT void* memalign(std::size_t alignment, std::size_t size) noexcept {
    return allocate(alignment, size);
}
SHIM_EXPORT void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return allocate(alignment, size);
}

SHIM_EXPORT int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
    *block = allocate(alignment, size);
    return *block != nullptr ? 0 : ENOMEM;
}

SHIM_EXPORT void* calloc(std::size_t count, std::size_t each) noexcept {
    std::size_t size = 0;
    void* block = __builtin_mul_overflow(count, each, &size) ? nullptr : allocate_unfilled(header, size);
    return block == nullptr || is_ours(block) ? block : std::memset(block, 0, size);
}

SHIM_EXPORT void free(void* block) noexcept {
    if (!is_ours(block)) return __libc_free(block);
    // Reading a freed block is another way to read what was never set.
    if (variants().fill != Fill::zero) fill(block, size_of(block));
    release_pages(block, size_of(block));
}

SHIM_EXPORT void* realloc(void* block, std::size_t size) noexcept {
    if (block == nullptr) return allocate(header, size);
    if (!is_ours(block)) return __libc_realloc(block, size);
    void* moved = allocate(header, size);
    if (moved == nullptr) return nullptr;
    std::memcpy(moved, block, std::min(size, size_of(block)));
    free(block);
    return moved;
}

SHIM_EXPORT std::size_t malloc_usable_size(void* block) noexcept {
    return is_ours(block) ? size_of(block) : SHIM_HIDDEN(malloc_usable_size)(block);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

} // namespace tickreel::shim
