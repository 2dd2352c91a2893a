#pragma once

// What the encoder and the decoder both do to a table from one tick to the next.

#include <tickreel/reel/bytes.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel {

/// The codec sees a row as 32-bit words, whatever its fields.
using Word [[gnu::may_alias]] = std::uint32_t;

inline Word* words_of(Bytes& bytes) { return reinterpret_cast<Word*>(bytes.data()); }

/// Small errors of either sign become small numbers.
constexpr std::uint32_t zigzag_word(Word n) { return n << 1 ^ (0 - (n >> 31)); }
constexpr Word unzigzag_word(std::uint32_t n) { return n >> 1 ^ (0 - (n & 1)); }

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

/// Bytes regrouped by their place in the row, which compresses better, and back. `planes` may have room for
/// only the first few.
void to_planes(ByteSpan rows, std::size_t width, std::span<std::byte> planes);
void from_planes(ByteSpan planes, std::span<std::byte> rows, std::size_t width);

} // namespace tickreel
