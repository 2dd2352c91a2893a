#include "reel/table_decoder.hpp"
#include "reel/word_loops.hpp"
#include <tickreel/reel/records.hpp>

namespace tickreel {

TableDecoder::TableDecoder(ByteReader& in, Table& table) {
    table.shape = read_shape(in);
    const ByteSpan planes = in.blob();
    if (planes.size() % table.shape->width != 0) throw Malformed("a table's new rows are not whole");
    literals_ = from_planes(planes, table.shape->width);
    unused_literals_ = ByteReader(literals_);

    columns_.resize(words_per_row(*table.shape));
    for (Column& column : columns_) column.gaps = VarintReader(in.blob());
    for (Column& column : columns_) {
        column.residuals = VarintReader(in.blob());
        column.read_gap();
    }
}

inline void TableDecoder::Column::read_gap() {
    if (gaps.empty()) {
        position = ~std::uint64_t{0};
        return;
    }
    const std::uint64_t gap = gaps.next();
    position += (gap >> 1) + 1; // It stays below 2^64: no chunk has 2^63 rows.
    steers = (gap & 1) != 0;
}

void TableDecoder::advance(ByteReader& ticks, Table& table) {
    const std::size_t width = table.shape->width;
    table.rows = read_edits(ticks, table.storage.size() / width, width);
    rearrange(table.storage, edits_, width, fresh_rows_);
    if (columns_.empty()) return;

    rearrange(steps_, edits_, width, nullptr);
    if (moving_) add_steps(words_of(table.storage), words_of(steps_), steps_.size() / sizeof(Word));
    correct(words_of(table.storage), table.rows);
    first_position_ += table.rows;
}

std::uint32_t TableDecoder::read_edits(ByteReader& ticks, std::size_t old_count, std::size_t width) {
    edits_.clear();
    std::size_t copied = 0, fresh = 0;
    std::uint64_t source = 0;
    for (std::size_t left = ticks.count(); left > 0; --left) {
        const std::size_t code = ticks.up_to(2 * max_snapshot_bytes + 1);
        const auto count = static_cast<std::uint32_t>(code >> 1);
        if ((code & 1) == 0) {
            edits_.push_back({Edit::fresh, count});
            fresh += count;
        } else {
            source += static_cast<std::uint64_t>(unzigzag(ticks.varint()));
            if (source > old_count || count > old_count - source)
                throw Malformed("an edit copies rows that are not there");
            edits_.push_back({static_cast<std::uint32_t>(source), count});
            source += count;
            copied += count;
        }
        if (count == 0 || copied > old_count || copied + fresh > max_snapshot_bytes / width)
            throw Malformed("a table's edits do not add up");
    }
    fresh_rows_ = unused_literals_.raw(fresh * width).data();
    return static_cast<std::uint32_t>(copied + fresh);
}

void TableDecoder::correct(Word* values, std::uint32_t rows) {
    const std::uint64_t first = first_position_, end = first + rows;
    const std::size_t stride = columns_.size();
    Word* steps = words_of(steps_);
    bool steered = false;
    for (std::size_t c = 0; c < stride; ++c) {
        if (columns_[c].position >= end) continue;
        Column column = columns_[c]; // A copy can live in registers.
        for (; column.position < end; column.read_gap()) {
            const std::size_t i = static_cast<std::size_t>(column.position - first) * stride + c;
            const auto residual = static_cast<Word>(unzigzag(column.residuals.next()));
            values[i] += residual;
            steps[i] += column.steers ? residual : 0;
            steered |= column.steers;
        }
        columns_[c] = column;
    }
    moving_ = moving_ || steered;
}

} // namespace tickreel
