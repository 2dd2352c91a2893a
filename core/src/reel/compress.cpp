#include <new>
#include <tickreel/reel/codec.hpp>
#include <zstd.h>

namespace tickreel {

void Section::mark_parts(std::size_t count, std::size_t size) {
    if (size < shortest_part) return;
    constexpr std::size_t heading = 16; // A few bytes go with the part after them.
    std::size_t at = bytes.size() - count * size;
    if (at > (breaks.empty() ? 0 : breaks.back()) + heading) breaks.push_back(at);
    while (at < bytes.size()) breaks.push_back(at += size);
}

Bytes compress(const Section& section) {
    constexpr int level = 1;
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setPledgedSrcSize(context.get(), section.bytes.size());

    constexpr std::size_t block_header = 3;
    Bytes frame(ZSTD_compressBound(section.bytes.size()) + block_header * section.breaks.size());
    ZSTD_outBuffer out{frame.data(), frame.size(), 0};
    ZSTD_inBuffer in{section.bytes.data(), 0, 0};
    const auto compress_to = [&](std::size_t end, ZSTD_EndDirective then) {
        in.size = end;
        if (ZSTD_compressStream2(context.get(), &out, &in, then) != 0) throw std::bad_alloc();
    };
    for (const std::size_t end : section.breaks) compress_to(end, ZSTD_e_flush);
    compress_to(section.bytes.size(), ZSTD_e_end);
    frame.resize(out.pos);
    return frame;
}

Bytes decompress(ByteSpan frame) {
    constexpr std::size_t most = 4 * max_snapshot_bytes - 1;
    const unsigned long long size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    constexpr std::uint64_t best_ratio = 1 << 15; // Four bytes can stand for a block of 128 KiB, and no more.
    if (size > most || size > frame.size() * best_ratio)
        throw Malformed("a section is not a zstd frame of under 2 GiB");
    Bytes bytes(static_cast<std::size_t>(size));
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size)
        throw Malformed("a section does not decompress");
    return bytes;
}

} // namespace tickreel
