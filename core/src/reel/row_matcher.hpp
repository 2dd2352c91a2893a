#pragma once

#include "reel/prediction.hpp"

namespace tickreel {

/// Finds which of a table's rows were there a tick ago, and where. No old row is used twice.
/// This decides only how small the reel is: a decoder needs none of it.
class RowMatcher {
public:
    explicit RowMatcher(const Shape& shape);

    std::span<const Edit> match(ByteSpan before, ByteSpan now);

private:
    void match_by_id();
    void match_by_position();
    void match_narrow_rows();
    [[nodiscard]] std::ptrdiff_t scroll() const;

    void add(std::size_t source, std::size_t count);
    [[nodiscard]] std::size_t equal_words(std::size_t old_row, std::size_t new_row) const;

    std::size_t width_;
    const Field* id_;
    const std::byte* before_ = nullptr;
    const std::byte* now_ = nullptr;
    std::size_t old_count_ = 0, new_count_ = 0;
    std::vector<Edit> edits_;
    std::vector<std::uint8_t> used_;
    std::vector<std::uint32_t> slots_;
};

} // namespace tickreel
