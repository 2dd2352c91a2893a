#pragma once

#include "reel/prediction.hpp"
#include "reel/varints.hpp"

namespace tickreel {

class TableDecoder {
public:
    /// Reads what `TableEncoder::finish` wrote, and gives the table its shape.
    TableDecoder(ByteReader& in, Table& table);

    /// Brings the table to the next tick that it has rows in.
    void advance(ByteReader& ticks, Table& table);

private:
    struct Column {
        VarintReader gaps, residuals;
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
    std::vector<Edit> edits_;
    std::uint64_t first_position_ = 0;
    bool moving_ = false; ///< Whether any step may be other than zero.
};

} // namespace tickreel
