#include "reel/table_encoder.hpp"
#include "reel/word_loops.hpp"
#include <algorithm>
#include <bit>
#include <utility>

namespace tickreel {
namespace {

int bits_of(Word error) { return static_cast<int>(std::bit_width(zigzag_word(error))); }

bool keeps_order(std::span<const Edit> edits) {
    std::uint32_t next = 0;
    for (const Edit& edit : edits)
        if (edit.source != Edit::fresh && std::exchange(next, edit.source + edit.count) > edit.source)
            return false;
    return true;
}

} // namespace

TableEncoder::TableEncoder(std::shared_ptr<const Shape> shape)
    : draft_{std::move(shape)}, stride_(static_cast<std::uint32_t>(words_per_row(*draft_.shape))),
      matcher_(*draft_.shape), columns_(stride_) {
    draft_.columns.resize(stride_);
}

std::size_t TableEncoder::add(const Table& table, Bytes& ticks) {
    const std::size_t width = shape().width, old_count = values_.size() / width,
                      old_literals = draft_.literals.size();
    const std::span<const Edit> edits = matcher_.match(values_, table.bytes());
    write_edits(edits, table, ticks);
    rearrange(values_, edits, width, draft_.literals.data() + old_literals);
    if (stride_ != 0) {
        rearrange(steps_, edits, width, nullptr);
        follow_rows(edits, old_count);
        compare(reinterpret_cast<const Word*>(table.storage.data()), std::size_t{table.rows} * stride_,
                keeps_order(edits));
        first_position_ += old_count;
    }
    constexpr std::size_t usual_correction_size = 3;
    return draft_.literals.size() - old_literals + misses_.count * usual_correction_size;
}

void TableEncoder::write_edits(std::span<const Edit> edits, const Table& table, Bytes& ticks) {
    put_varint(ticks, edits.size());
    std::size_t row = 0;
    std::int64_t expected_source = 0;
    for (const Edit& edit : edits) {
        put_varint(ticks, std::uint64_t{edit.count} << 1 | (edit.source == Edit::fresh ? 0 : 1));
        if (edit.source == Edit::fresh) {
            const std::size_t width = shape().width;
            put_raw(draft_.literals, table.bytes().subspan(row * width, edit.count * width));
        } else {
            put_varint(ticks, zigzag(edit.source - expected_source));
            expected_source = std::int64_t{edit.source} + edit.count;
        }
        row += edit.count;
    }
}

void TableEncoder::follow_rows(std::span<const Edit> edits, std::size_t old_count) {
    new_rows_.clear();
    if (misses_.count == 0 || (edits[0].source == 0 && edits[0].count == old_count)) return;
    new_rows_.resize(old_count, Edit::fresh);
    std::uint32_t row = 0;
    for (const Edit& edit : edits) {
        if (edit.source != Edit::fresh)
            for (std::uint32_t i = 0; i < edit.count; ++i) new_rows_[edit.source + i] = row + i;
        row += edit.count;
    }
}

/// A block at a time, so that a large table comes into the cache once for both jobs.
void TableEncoder::compare(const Word* now, std::size_t count, bool rows_kept_order) {
    constexpr std::size_t block = 2048;
    Misses& found = next_misses_;
    std::size_t written = rows_kept_order ? 0 : write_misses(0, count, now);
    for (std::size_t first = 0; first < count; first += block) {
        const std::size_t end = std::min(first + block, count);
        written = write_misses(written, end, now);
        if (found.indices.size() < found.count + end - first) {
            found.indices.resize(2 * found.count + end - first);
            found.residuals.resize(found.indices.size());
        }
        found.count +=
            find_misses(words_of(values_), words_of(steps_), now, {first, end, std::min(block, count - end)},
                        &found.indices[found.count], &found.residuals[found.count]);
    }
    std::swap(misses_, found);
    found.count = 0;
}

/// A change that does not go on was a jump, such as a hit or a timer's reset. Where neither reading is much
/// better the column keeps to its habit, since flags that follow noise do not compress.
inline bool TableEncoder::Column::steers(Word error, Word residual) {
    constexpr int memory = 32, margin = 8;
    const int gain = bits_of(error) - bits_of(error - residual);
    habit = std::clamp(habit + gain, -memory, memory);
    if (error == 0 || error == residual) return error != 0;
    return gain + (habit >= 0 ? margin : -margin) > 0;
}

/// Writes the last tick's misses from `first` on, up to the first whose word now lies at `end_of_words` or
/// later.
std::size_t TableEncoder::write_misses(std::size_t first, std::size_t end_of_words, const Word* now) {
    const Word* values = words_of(values_);
    Word* steps = words_of(steps_);
    std::size_t m = first;
    for (; m < misses_.count; ++m) {
        const std::uint32_t row = misses_.indices[m] / stride_, c = misses_.indices[m] % stride_;
        const std::uint32_t new_row = new_rows_.empty() ? row : new_rows_[row];
        const Word residual = misses_.residuals[m];
        Column& column = columns_[c];
        bool steers = column.habit >= 0;
        if (now != nullptr && new_row != Edit::fresh) {
            const std::size_t i = std::size_t{new_row} * stride_ + c;
            if (i >= end_of_words) break;
            steers = column.steers(now[i] - values[i] - steps[i], residual);
            steps[i] += steers ? residual : 0;
        }
        const std::uint64_t position = first_position_ + row;
        put_varint(draft_.columns[c].gaps,
                   (position - std::exchange(column.next_position, position + 1)) << 1 | (steers ? 1 : 0));
        draft_.columns[c].residuals.push_back(zigzag_word(residual));
    }
    return m;
}

TableDraft TableEncoder::finish() {
    new_rows_.clear();
    write_misses(0, 0, nullptr);
    misses_.count = 0;
    values_.clear();
    steps_.clear();
    for (Column& column : columns_) column.next_position = 0;
    first_position_ = 0;
    return std::exchange(draft_, draft_.successor());
}

} // namespace tickreel
