#include "reel/varints.hpp"
#include <new>
#include <tickreel/reel/codec.hpp>
#include <zstd.h>

namespace tickreel {

Bytes compress(ByteSpan bytes) {
    constexpr int level = 1;
    Bytes frame(ZSTD_compressBound(bytes.size()));
    const std::size_t size = ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), level);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    frame.resize(size);
    return frame;
}

Bytes decompress(ByteSpan frame) {
    constexpr std::size_t most = 4 * max_snapshot_bytes - 1;
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    constexpr std::uint64_t best_ratio = 1 << 15; // Four bytes can stand for a block of 128 KiB, and no more.
    if (size > most || size > frame.size() * best_ratio)
        throw Malformed("a section is not a zstd frame of under 2 GiB");
    Bytes bytes;
    bytes.reserve(static_cast<std::size_t>(size) + varint_slack);
    bytes.resize(static_cast<std::size_t>(size));
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size)
        throw Malformed("a section does not decompress");
    return bytes;
}

} // namespace tickreel
