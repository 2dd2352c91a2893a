#pragma once

#include "reel/row_matcher.hpp"
#include "reel/varints.hpp"

namespace tickreel {

/// Encodes one table over the ticks of a chunk. Each word is predicted to move by its step, and only the
/// words that do not are written, column by column.
class TableEncoder {
public:
    explicit TableEncoder(std::shared_ptr<const Shape> shape);

    [[nodiscard]] const Shape& shape() const { return *shape_; }

    /// Writes the tick's edits to `ticks`. Returns about how many bytes the table itself has grown by.
    std::size_t add(const Table& table, Bytes& ticks);

    /// Writes the shape and all that has been added.
    void finish(Bytes& out);

private:
    struct Column {
        VarintWriter gaps, residuals;
        std::uint64_t next_position = 0;
    };

    /// A correction of the last tick. It has changed its word's step, which the next tick may show to be
    /// wrong.
    struct Correction {
        std::uint32_t row, column;
        Word residual;
        std::uint32_t gap_offset;
    };

    void write_edits(std::span<const Edit> edits, const Table& table, Bytes& ticks);
    void follow_rows(std::span<const Edit> edits, std::size_t old_count);
    void reconsider(const Word* now);
    void correct(const Word* now, std::size_t count);
    void write_correction(std::uint32_t index, Word residual);

    std::shared_ptr<const Shape> shape_;
    std::uint32_t stride_;
    RowMatcher matcher_;
    Bytes values_, steps_, literals_;
    std::vector<Column> columns_;
    std::vector<Correction> corrections_;
    std::vector<std::uint32_t> new_rows_;
    std::uint64_t first_position_ = 0; ///< Of this tick's rows, among all of the chunk's.
};

} // namespace tickreel
