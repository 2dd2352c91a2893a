#include "reel/table_encoder.hpp"
#include "reel/word_loops.hpp"
#include <array>
#include <cstring>
#include <tickreel/reel/records.hpp>

namespace tickreel {
namespace {

std::uint64_t error_size(Word error) { return zigzag(static_cast<std::int32_t>(error)); }

} // namespace

TableEncoder::TableEncoder(std::shared_ptr<const Shape> shape)
    : shape_(std::move(shape)), stride_(static_cast<std::uint32_t>(words_per_row(*shape_))),
      matcher_(*shape_), columns_(stride_) {}

std::size_t TableEncoder::add(const Table& table, Bytes& ticks) {
    const std::size_t width = shape_->width, old_count = values_.size() / width,
                      old_literals = literals_.size();
    const std::span<const Edit> edits = matcher_.match(values_, table.bytes());
    write_edits(edits, table, ticks);
    rearrange(values_, edits, width, literals_.data() + old_literals);
    if (stride_ != 0) {
        const auto* now = reinterpret_cast<const Word*>(table.storage.data());
        rearrange(steps_, edits, width, nullptr);
        follow_rows(edits, old_count);
        reconsider(now);
        correct(now, std::size_t{table.rows} * stride_);
        first_position_ += table.rows;
    }
    constexpr std::size_t usual_correction_size = 3;
    return literals_.size() - old_literals + corrections_.size() * usual_correction_size;
}

void TableEncoder::write_edits(std::span<const Edit> edits, const Table& table, Bytes& ticks) {
    put_varint(ticks, edits.size());
    std::size_t row = 0;
    std::int64_t expected_source = 0;
    for (const Edit& edit : edits) {
        put_varint(ticks, std::uint64_t{edit.count} << 1 | (edit.source == Edit::fresh ? 0 : 1));
        if (edit.source == Edit::fresh) {
            put_raw(literals_,
                    table.bytes().subspan(row * shape_->width, std::size_t{edit.count} * shape_->width));
        } else {
            put_varint(ticks, zigzag(edit.source - expected_source));
            expected_source = std::int64_t{edit.source} + edit.count;
        }
        row += edit.count;
    }
}

/// Moves the last tick's corrections with their rows, and drops those whose rows are gone.
void TableEncoder::follow_rows(std::span<const Edit> edits, std::size_t old_count) {
    if (corrections_.empty() || (edits[0].source == 0 && edits[0].count == old_count)) return;
    new_rows_.assign(old_count, Edit::fresh);
    std::uint32_t row = 0;
    for (const Edit& edit : edits) {
        if (edit.source != Edit::fresh)
            for (std::uint32_t i = 0; i < edit.count; ++i) new_rows_[edit.source + i] = row + i;
        row += edit.count;
    }
    for (Correction& correction : corrections_) correction.row = new_rows_[correction.row];
    std::erase_if(corrections_, [](const Correction& correction) { return correction.row == Edit::fresh; });
}

/// A change that did not go on was a jump, such as a hit or a timer's reset. Its flag is mended in the
/// stream.
void TableEncoder::reconsider(const Word* now) {
    const Word* values = words_of(values_);
    Word* steps = words_of(steps_);
    const auto index_of = [&](const Correction& c) { return std::size_t{c.row} * stride_ + c.column; };
    for (const Correction& correction : corrections_) {
        // In a table that outgrows the cache, each correction would otherwise wait for memory.
        constexpr std::ptrdiff_t ahead = 32;
        const std::size_t soon = index_of((&correction)[std::min(ahead, &corrections_.back() - &correction)]);
        for (const Word* words : {now, values, static_cast<const Word*>(steps)})
            __builtin_prefetch(words + soon);

        const std::size_t i = index_of(correction);
        const Word error = now[i] - values[i] - steps[i];
        const bool jumped = error_size(error + correction.residual) * 4 < error_size(error);
        steps[i] -= jumped ? correction.residual : 0;
        columns_[correction.column].gaps.bytes()[correction.gap_offset] ^= static_cast<std::byte>(jumped);
    }
    corrections_.clear();
}

void TableEncoder::correct(const Word* now, std::size_t count) {
    constexpr std::size_t block = 2048;
    std::array<std::uint32_t, block> indices, residuals;
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t misses =
            find_misses(words_of(values_) + first, words_of(steps_) + first, now + first,
                        std::min(block, count - first), indices.data(), residuals.data());
        for (std::size_t i = 0; i < misses; ++i)
            write_correction(static_cast<std::uint32_t>(first + indices[i]), residuals[i]);
    }
}

inline void TableEncoder::write_correction(std::uint32_t index, Word residual) {
    const std::uint32_t row = index / stride_, column_index = index % stride_;
    Column& column = columns_[column_index];
    Correction& correction = corrections_.emplace_back();
    correction.row = row;
    correction.column = column_index;
    correction.residual = residual;
    correction.gap_offset = static_cast<std::uint32_t>(column.gaps.bytes().size());
    words_of(steps_)[index] += residual;
    column.gaps.put((first_position_ + row - column.next_position) << 1 | 1);
    column.residuals.put(error_size(residual));
    column.next_position = first_position_ + row + 1;
}

void TableEncoder::finish(Bytes& out) {
    put_shape(out, *shape_);
    put_blob(out, to_planes(literals_, shape_->width));
    for (Column& column : columns_) put_blob(out, column.gaps.bytes());
    for (Column& column : columns_) put_blob(out, column.residuals.bytes());
}

} // namespace tickreel
