#pragma once

#include "reel/row_matcher.hpp"
#include "reel/table_draft.hpp"

namespace tickreel {

/// Encodes one table, chunk after chunk. Each word is predicted to move by its step, and only the words that
/// do not are written, column by column.
class TableEncoder {
public:
    explicit TableEncoder(std::shared_ptr<const Shape> shape);

    [[nodiscard]] const Shape& shape() const { return *draft_.shape; }
    /// True until the chunk has rows of this table.
    [[nodiscard]] bool empty() const { return values_.empty(); }

    /// Writes the tick's edits to `ticks`. Returns about how many bytes the table itself has grown by.
    std::size_t add(const Table& table, Bytes& ticks);

    /// Ends the chunk.
    TableDraft finish();

private:
    /// Words that were not as predicted. They are written a tick late, when it shows whether each has changed
    /// its step or has only jumped.
    struct Misses {
        std::vector<std::uint32_t> indices, residuals; ///< Longer than `count`.
        std::size_t count = 0;
    };

    struct Column {
        std::uint64_t next_position = 0;
        int habit = 0; ///< The bits that steering has lately saved over jumping.

        bool steers(Word error, Word residual);
    };

    void write_edits(std::span<const Edit> edits, const Table& table, Bytes& ticks);
    void follow_rows(std::span<const Edit> edits, std::size_t old_count);
    std::size_t write_misses(std::size_t first, std::size_t end_of_words, const Word* now);
    void compare(const Word* now, std::size_t count, bool rows_kept_order);

    TableDraft draft_;
    std::uint32_t stride_;
    RowMatcher matcher_;
    Bytes values_, steps_;
    std::vector<Column> columns_;
    Misses misses_, next_misses_;
    std::vector<std::uint32_t>
        new_rows_;                     ///< Where each row of the last tick is now. Empty if none has moved.
    std::uint64_t first_position_ = 0; ///< Of the last tick's rows, among all of the chunk's.
};

} // namespace tickreel
