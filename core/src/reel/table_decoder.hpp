#pragma once

#include "reel/prediction.hpp"

namespace tickreel {

class TableDecoder {
public:
    /// Reads what `TableDraft::lay_out` wrote, and gives the table its shape.
    TableDecoder(ByteReader& in, std::uint32_t version, Table& table);

    /// Goes on to the table's next tick. Its words are right only after `catch_up`, which adds the steps of
    /// any number of ticks in one pass.
    void advance(ByteReader& ticks, Table& table);
    void catch_up(Table& table);

private:
    struct Column {
        ByteReader gaps;
        const std::uint32_t *residual = nullptr, *end = nullptr;
        std::uint64_t position = ~std::uint64_t{0}; ///< Of the next correction; all ones if there is none.
        bool steers = false;

        void read_gap();
    };

    /// Returns the number of rows that they make.
    std::uint32_t read_edits(ByteReader& ticks, std::size_t old_count, std::size_t width);
    void correct(Word* values, std::uint32_t rows);

    Bytes literals_, steps_;
    ByteReader unused_literals_;
    const std::byte* fresh_rows_ = nullptr;
    std::vector<Column> columns_;
    std::vector<std::vector<std::uint32_t>> residuals_;
    std::vector<Edit> edits_;
    std::uint64_t first_position_ = 0;
    Word lag_ = 0;        ///< How many times the steps are yet to be added.
    bool moving_ = false; ///< Whether any step may be other than zero.
};

} // namespace tickreel
