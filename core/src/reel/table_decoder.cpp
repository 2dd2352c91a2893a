#include "reel/table_decoder.hpp"
#include "reel/word_loops.hpp"
#include <algorithm>
#include <tickreel/reel/records.hpp>

namespace tickreel {

namespace {

/// They stay zigzagged. With no planes, they are varints.
std::vector<std::uint32_t> read_residuals(ByteReader& in, std::size_t planes) {
    const ByteSpan bytes = in.blob();
    std::vector<std::uint32_t> residuals;
    if (planes == 0) {
        residuals.reserve(bytes.size());
        for (ByteReader varints(bytes); !varints.empty();)
            residuals.push_back(static_cast<std::uint32_t>(varints.varint()));
    } else {
        residuals.resize(bytes.size() / planes);
        for (std::size_t plane = 0, count = residuals.size(); plane < planes; ++plane)
            std::ranges::transform(residuals, bytes.subspan(plane * count), residuals.begin(),
                                   [=](std::uint32_t low, std::byte next) {
                                       return low | static_cast<std::uint32_t>(next) << 8 * plane;
                                   });
    }
    return residuals;
}

} // namespace

TableDecoder::TableDecoder(ByteReader& in, std::uint32_t version, Table& table) {
    table.shape = read_shape(in);
    const ByteSpan planes = in.blob();
    if (planes.size() % table.shape->width != 0) throw Malformed("a table's new rows are not whole");
    literals_.resize(planes.size());
    from_planes(planes, literals_, table.shape->width);
    unused_literals_ = ByteReader(literals_);

    columns_.resize(words_per_row(*table.shape));
    for (Column& column : columns_) column.gaps = ByteReader(in.blob());
    for (Column& column : columns_) {
        // Version 1 has a blob of varints for every column.
        if (version > 1 && column.gaps.empty()) continue;
        const auto& residuals =
            residuals_.emplace_back(read_residuals(in, version > 1 ? in.up_to(sizeof(Word)) : 0));
        column.residual = residuals.data();
        column.end = residuals.data() + residuals.size();
        column.read_gap();
    }
}

inline void TableDecoder::Column::read_gap() {
    if (gaps.empty()) {
        position = ~std::uint64_t{0};
        return;
    }
    const std::uint64_t gap = gaps.varint();
    position += (gap >> 1) + 1; // It stays below 2^64: no chunk has 2^63 rows.
    steers = (gap & 1) != 0;
}

void TableDecoder::advance(ByteReader& ticks, Table& table) {
    const std::size_t width = table.shape->width;
    table.rows = read_edits(ticks, table.storage.size() / width, width);
    rearrange(table.storage, edits_, width, fresh_rows_);
    if (columns_.empty()) return;

    rearrange(steps_, edits_, width, nullptr);
    ++lag_;
    correct(words_of(table.storage), table.rows);
    first_position_ += table.rows;
}

void TableDecoder::catch_up(Table& table) {
    if (moving_) add_steps(words_of(table.storage), words_of(steps_), steps_.size() / sizeof(Word), lag_);
    lag_ = 0;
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
    const Word lag = lag_;
    bool steered = false;
    for (std::size_t c = 0; c < stride; ++c) {
        if (columns_[c].position >= end) continue;
        Column column = columns_[c]; // A copy can live in registers.
        for (; column.position < end; column.read_gap()) {
            const std::size_t i = static_cast<std::size_t>(column.position - first) * stride + c;
            if (column.residual == column.end) throw Malformed("a correction has no residual");
            const Word residual = unzigzag_word(*column.residual++);
            const Word turn = residual & (0 - Word{column.steers});
            values[i] += residual - turn * lag; // The new step does not apply to the ticks before.
            steps[i] += turn;
            steered |= column.steers;
        }
        columns_[c] = column;
    }
    moving_ = moving_ || steered;
}

} // namespace tickreel
