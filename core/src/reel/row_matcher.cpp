#include "reel/row_matcher.hpp"
#include <algorithm>
#include <cstring>

namespace tickreel {
namespace {

/// The first number of the row's `id`, or of a map's key.
const Field* find_id(const Field& row) {
    auto id = std::ranges::find(row.members, "id", &Field::name);
    if (id == row.members.end()) id = std::ranges::find(row.members, "key", &Field::name);
    if (id == row.members.end()) return nullptr;
    const Field* first = &*id;
    while (!first->members.empty()) first = &first->members.front();
    return is_integer(first->kind) ? first : nullptr;
}

/// Up to 32 bits of each row's id.
class Ids {
public:
    Ids(const std::byte* rows, std::size_t width, const Field& id)
        : first_(rows + id.offset / sizeof(Word) * sizeof(Word)), width_(width),
          mask_(size_of(id.kind) >= sizeof(Word)
                    ? ~Word{0}
                    : ((1U << 8 * size_of(id.kind)) - 1) << id.offset % sizeof(Word) * 8) {}

    Word operator[](std::size_t row) const {
        return *reinterpret_cast<const Word*>(first_ + row * width_) & mask_;
    }

private:
    const std::byte* first_;
    std::size_t width_;
    Word mask_;
};

/// The slot of an open-addressed table of rows that holds the id, or is free for it.
std::uint32_t& slot_for(std::vector<std::uint32_t>& slots, const Ids& ids, Word id) {
    for (std::uint64_t probe = id * 0x9E3779B97F4A7C15U >> 32;; ++probe) {
        std::uint32_t& slot = slots[probe & (slots.size() - 1)];
        if (slot == Edit::fresh || ids[slot] == id) return slot;
    }
}

std::size_t common_prefix(const std::byte* a, const std::byte* b, std::size_t size) {
    constexpr std::size_t block = 256;
    std::size_t same = 0;
    while (same + block <= size && std::memcmp(a + same, b + same, block) == 0) same += block;
    while (same < size && a[same] == b[same]) ++same;
    return same;
}

} // namespace

RowMatcher::RowMatcher(const Shape& shape) : width_(shape.width), id_(find_id(shape.root)) {}

std::span<const Edit> RowMatcher::match(ByteSpan before, ByteSpan now) {
    before_ = before.data();
    now_ = now.data();
    old_count_ = before.size() / width_;
    new_count_ = now.size() / width_;
    edits_.clear();
    if (old_count_ == 0)
        add(Edit::fresh, new_count_);
    else if (width_ < sizeof(Word))
        match_narrow_rows();
    else if (id_ != nullptr && old_count_ + new_count_ > 2)
        match_by_id();
    else
        match_by_position();
    return edits_;
}

void RowMatcher::add(std::size_t source, std::size_t count) {
    if (count == 0) return;
    Edit* last = edits_.empty() ? nullptr : &edits_.back();
    if (last != nullptr && source == (last->source == Edit::fresh ? Edit::fresh : last->source + last->count))
        last->count += static_cast<std::uint32_t>(count);
    else
        edits_.push_back({static_cast<std::uint32_t>(source), static_cast<std::uint32_t>(count)});
}

void RowMatcher::match_by_id() {
    const Ids old_ids(before_, width_, *id_), new_ids(now_, width_, *id_);
    used_.assign(old_count_, 0);
    slots_.clear();

    // Rows mostly keep their order, so the hash table is built only when the next few will not do.
    const auto find = [&](Word id, std::size_t expected) -> std::size_t {
        for (std::size_t old = expected; old < std::min(expected + 4, old_count_); ++old)
            if (old_ids[old] == id && used_[old] == 0) return old;
        if (slots_.empty()) {
            slots_.assign(std::bit_ceil(2 * static_cast<std::size_t>(std::ranges::count(used_, 0)) + 1),
                          Edit::fresh);
            for (std::size_t old = old_count_; old-- > 0;)
                if (used_[old] == 0)
                    slot_for(slots_, old_ids, old_ids[old]) = static_cast<std::uint32_t>(old);
        }
        const std::uint32_t old = slot_for(slots_, old_ids, id);
        return old != Edit::fresh && used_[old] == 0 ? old : Edit::fresh;
    };

    for (std::size_t row = 0, expected = 0; row < new_count_;) {
        const std::size_t old = find(new_ids[row], expected);
        std::size_t count = 1;
        if (old != Edit::fresh) {
            const std::size_t most = std::min(old_count_ - old, new_count_ - row);
            while (count < most && old_ids[old + count] == new_ids[row + count] && used_[old + count] == 0)
                ++count;
            std::memset(&used_[old], 1, count);
            expected = old + count;
        }
        add(old, count);
        row += count;
    }
}

std::size_t RowMatcher::equal_words(std::size_t old_row, std::size_t new_row) const {
    const auto* a = reinterpret_cast<const Word*>(before_ + old_row * width_);
    const auto* b = reinterpret_cast<const Word*>(now_ + new_row * width_);
    std::size_t equal = 0;
    for (std::size_t i = 0; i < width_ / sizeof(Word); ++i) equal += a[i] == b[i] ? 1 : 0;
    return equal;
}

/// How far the rows of a queue or a trail have moved towards the front, judging by a few of them.
std::ptrdiff_t RowMatcher::scroll() const {
    constexpr std::size_t samples = 4;
    if (new_count_ < 2 * samples) return 0;
    const auto score = [&](std::ptrdiff_t shift) {
        std::size_t equal = 0;
        for (std::size_t i = 1; i <= samples; ++i) {
            const std::size_t row = i * (new_count_ - 2) / samples;
            equal += equal_words(row + static_cast<std::size_t>(shift), row);
        }
        return equal;
    };
    const std::size_t all = samples * width_ / sizeof(Word);
    if (score(0) == all) return 0;
    return score(1) == all ? 1 : score(-1) == all ? -1 : 0;
}

/// Takes it that rows were added or removed in one place, and finds the place that leaves the most unchanged.
void RowMatcher::match_by_position() {
    if (old_count_ == new_count_) {
        const std::ptrdiff_t shift = scroll();
        add(Edit::fresh, shift < 0 ? 1 : 0);
        add(shift > 0 ? 1 : 0, new_count_ - (shift != 0 ? 1 : 0));
        add(Edit::fresh, shift > 0 ? 1 : 0);
        return;
    }
    const std::size_t kept = std::min(old_count_, new_count_);
    const std::size_t removed = old_count_ - kept, added = new_count_ - kept;
    std::size_t split = 0;
    std::ptrdiff_t gain = 0, best = 0;
    for (std::size_t row = 0; row < kept; ++row) {
        gain += static_cast<std::ptrdiff_t>(equal_words(row, row) - equal_words(row + removed, row + added));
        if (gain < best) continue;
        best = gain;
        split = row + 1;
    }
    add(0, split);
    add(Edit::fresh, added);
    add(split + removed, kept - split);
}

/// Text and byte maps: what is unchanged is copied, and zstd finds the rest if it has only moved.
void RowMatcher::match_narrow_rows() {
    const auto same_from = [&](std::size_t row, std::size_t end) {
        return common_prefix(before_ + row * width_, now_ + row * width_, (end - row) * width_) / width_;
    };
    if (old_count_ == new_count_) {
        constexpr std::size_t shortest_copy = 8;
        for (std::size_t row = 0; row < new_count_;) {
            const std::size_t same = same_from(row, new_count_);
            const bool copy = same >= shortest_copy || row + same == new_count_;
            add(copy ? row : Edit::fresh, same + (copy ? 0 : 1));
            row += same + (copy ? 0 : 1);
        }
        return;
    }
    const std::size_t kept = std::min(old_count_, new_count_);
    const std::size_t head = same_from(0, kept);
    const auto old_end = std::reverse_iterator(before_ + old_count_ * width_);
    const auto differs = std::mismatch(old_end, old_end + static_cast<std::ptrdiff_t>((kept - head) * width_),
                                       std::reverse_iterator(now_ + new_count_ * width_));
    const std::size_t tail = static_cast<std::size_t>(differs.first - old_end) / width_;
    add(0, head);
    add(Edit::fresh, new_count_ - head - tail);
    add(old_count_ - tail, tail);
}

} // namespace tickreel
