#include "reel/prediction.hpp"
#include <cstring>

namespace tickreel {
namespace {

Bytes transpose(ByteSpan matrix, std::size_t rows, std::size_t columns) {
    constexpr std::size_t tile = 256; // Keeps both sides in the cache.
    Bytes out(matrix.size());
    for (std::size_t top = 0; top < rows; top += tile)
        for (std::size_t left = 0; left < columns; left += tile)
            for (std::size_t row = top; row < std::min(rows, top + tile); ++row)
                for (std::size_t column = left; column < std::min(columns, left + tile); ++column)
                    out[column * rows + row] = matrix[row * columns + column];
    return out;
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

Bytes to_planes(ByteSpan rows, std::size_t width) { return transpose(rows, rows.size() / width, width); }
Bytes from_planes(ByteSpan planes, std::size_t width) {
    return transpose(planes, width, planes.size() / width);
}

} // namespace tickreel
