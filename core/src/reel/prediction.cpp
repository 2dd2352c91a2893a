#include "reel/prediction.hpp"
#include <cstring>

namespace tickreel {
namespace {

/// Calls `copy` with each byte's place among the rows, and among the planes.
template <class Copy>
void transpose(std::size_t rows_size, std::size_t width, std::size_t planes_size, Copy copy) {
    if (rows_size == 0) return;
    const std::size_t count = rows_size / width, planes = planes_size / count;
    const auto in_tiles = [=](auto stride) {
        constexpr std::size_t tile = 256; // Keeps both sides in the cache.
        for (std::size_t top = 0; top < count; top += tile)
            for (std::size_t plane = 0; plane < planes; ++plane)
                for (std::size_t row = top, end = std::min(count, top + tile); row < end; ++row)
                    copy(row * stride + plane, plane * count + row);
    };
    // A width that the compiler knows lets it use vectors.
    if (width == 1)
        in_tiles(std::integral_constant<std::size_t, 1>());
    else if (width == sizeof(Word))
        in_tiles(std::integral_constant<std::size_t, sizeof(Word)>());
    else
        in_tiles(width);
}

} // namespace

void rearrange(Bytes& rows, std::span<const Edit> edits, std::size_t width, const std::byte* fresh_rows) {
    std::size_t count = 0;
    bool in_place = true; // As long as no row moves towards the end.
    for (const Edit& edit : edits) {
        in_place = in_place && edit.source >= count;
        count += edit.count;
    }
    const Bytes before = in_place ? Bytes() : rows;
    if (rows.size() < count * width) rows.resize(count * width);

    const std::byte* old = in_place ? rows.data() : before.data();
    std::byte* to = rows.data();
    for (const Edit& edit : edits) {
        const std::size_t size = edit.count * width;
        if (edit.source != Edit::fresh) {
            if (const std::byte* from = old + edit.source * width; from != to) std::memmove(to, from, size);
        } else if (fresh_rows != nullptr) {
            std::memcpy(to, fresh_rows, size);
            fresh_rows += size;
        } else {
            std::memset(to, 0, size);
        }
        to += size;
    }
    rows.resize(count * width);
}

void to_planes(ByteSpan rows, std::size_t width, std::span<std::byte> planes) {
    transpose(rows.size(), width, planes.size(),
              [=](std::size_t in_rows, std::size_t in_planes) { planes[in_planes] = rows[in_rows]; });
}

void from_planes(ByteSpan planes, std::span<std::byte> rows, std::size_t width) {
    transpose(rows.size(), width, planes.size(),
              [=](std::size_t in_rows, std::size_t in_planes) { rows[in_rows] = planes[in_planes]; });
}

} // namespace tickreel
