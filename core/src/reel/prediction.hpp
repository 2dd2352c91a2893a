#pragma once

// What the encoder and the decoder both do to a table from one tick to the next.

#include <tickreel/reel/bytes.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel {

/// The codec sees a row as 32-bit words, whatever its fields.
using Word [[gnu::may_alias]] = std::uint32_t;

inline Word* words_of(Bytes& bytes) { return reinterpret_cast<Word*>(bytes.data()); }

/// Rows narrower than a word have none: they are only ever copied or written anew.
inline std::size_t words_per_row(const Shape& shape) { return shape.width / sizeof(Word); }

/// The next `count` rows are those that the table had from `source` on, or are new.
struct Edit {
    static constexpr std::uint32_t fresh = ~std::uint32_t{0};

    std::uint32_t source = fresh;
    std::uint32_t count = 0;
};

/// Applies the edits to `rows`. New rows come from `fresh_rows`, or are zero if that is null.
void rearrange(Bytes& rows, std::span<const Edit> edits, std::size_t width, const std::byte* fresh_rows);

/// Bytes regrouped by their place in the row, which compresses better, and back.
Bytes to_planes(ByteSpan rows, std::size_t width);
Bytes from_planes(ByteSpan planes, std::size_t width);

} // namespace tickreel
