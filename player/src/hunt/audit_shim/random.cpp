// Outside randomness, from a seed. Since this watches files open, it also writes the receipt.

#include "shim.hpp"
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <span>
#include <sys/mman.h>
#include <sys/random.h>
#include <unistd.h>

namespace tickreel::shim {
namespace {

thread_local std::uint64_t drawn = 0;
bool rand_is_seeded = false;

std::uint64_t random_word() {
    std::uint64_t state = (std::uint64_t{variants().random} << 56) + drawn++;
    return next_random(state);
}

void fill_randomly(void* bytes, std::size_t size) {
    for (std::byte& byte : std::span(static_cast<std::byte*>(bytes), size))
        byte = static_cast<std::byte>(random_word());
}

bool is_random_device(const char* path) {
    return path != nullptr &&
           (std::strcmp(path, "/dev/urandom") == 0 || std::strcmp(path, "/dev/random") == 0);
}

int open_random_file() {
    const int file = memfd_create("random", MFD_CLOEXEC);
    std::array<std::uint64_t, 512> words{};
    for (int part = 0; part < 64; ++part) {
        for (std::uint64_t& word : words) word = random_word();
        if (write(file, words.data(), sizeof words) < 0) break;
    }
    lseek(file, 0, SEEK_SET);
    return file;
}

void note_opening(const char* path) {
    const char *request = std::getenv("TICKREEL_REQUEST"), *receipt = std::getenv(receipt_variable);
    if (path == nullptr || request == nullptr || receipt == nullptr || std::strcmp(path, request) != 0)
        return;
    const int file = creat(receipt, 0600);
    if (holds_heap()) dprintf(file, "heap");
    close(file);
}

FILE* open_stream(decltype(&fopen) real, const char* path, const char* mode) {
    note_opening(path);
    return is_random_device(path) ? fdopen(open_random_file(), mode) : real(path, mode);
}

int open_file(int (*real)(const char*, int, ...), const char* path, int flags, std::va_list rest) {
    const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
    const mode_t mode = creates ? va_arg(rest, mode_t) : 0;
    return is_random_device(path) ? open_random_file() : real(path, flags, mode);
}

} // namespace

void settle_random(std::int64_t tick) {
    drawn = static_cast<std::uint64_t>(tick) << 24;
    // A stepped game shares its process, so a rand() that it never seeds might start anywhere.
    if (!rand_is_seeded) srand(1U + variants().random);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
SHIM_EXPORT void srandom(unsigned seed) noexcept {
    rand_is_seeded = true;
    SHIM_HIDDEN(srandom)(seed);
}
SHIM_EXPORT void srand(unsigned seed) noexcept { srandom(seed); }

SHIM_EXPORT ssize_t getrandom(void* bytes, std::size_t size, unsigned /*flags*/) {
    fill_randomly(bytes, size);
    return static_cast<ssize_t>(size);
}

SHIM_EXPORT int getentropy(void* bytes, std::size_t size) {
    fill_randomly(bytes, size);
    return 0;
}

SHIM_EXPORT void arc4random_buf(void* bytes, std::size_t size) noexcept { fill_randomly(bytes, size); }
SHIM_EXPORT std::uint32_t arc4random() noexcept { return static_cast<std::uint32_t>(random_word()); }
SHIM_EXPORT std::uint32_t arc4random_uniform(std::uint32_t bound) noexcept {
    return bound != 0 ? arc4random() % bound : 0;
}

/// libstdc++'s std::random_device asks the CPU, and not the system.
SHIM_EXPORT unsigned random_device_value(void* device) asm("_ZNSt13random_device9_M_getvalEv");
unsigned random_device_value(void* /*device*/) { return arc4random(); }

SHIM_EXPORT FILE* fopen(const char* path, const char* mode) {
    return open_stream(SHIM_HIDDEN(fopen), path, mode);
}
SHIM_EXPORT FILE* fopen64(const char* path, const char* mode) {
    return open_stream(SHIM_HIDDEN(fopen64), path, mode);
}

#define SHIM_OPEN(name)                                                                                      \
    SHIM_EXPORT int name(const char* path, int flags, ...) {                                                 \
        std::va_list rest;                                                                                   \
        va_start(rest, flags);                                                                               \
        const int file = open_file(SHIM_HIDDEN(name), path, flags, rest);                                    \
        va_end(rest);                                                                                        \
        return file;                                                                                         \
    }
SHIM_OPEN(open)
SHIM_OPEN(open64)
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

} // namespace tickreel::shim
