#include "state/subscripts.hpp"
#include <algorithm>
#include <bit>
#include <numeric>
#include <tickreel/error.hpp>
#include <tickreel/state/key_order.hpp>

namespace tickreel::detail {
namespace {

using TextOf = std::span<const std::byte> (*)(const void*);

constexpr std::size_t few = 32;

/// Eight bytes of the text, or zeros past its end, as a number that sorts as they do.
std::uint64_t key_at(std::span<const std::byte> text, std::size_t from) {
    constexpr std::size_t size = sizeof(std::uint64_t);
    if (from >= text.size()) return 0;
    std::uint64_t word = 0;
    if (text.size() < size) {
        for (std::size_t i = from; i < text.size(); ++i)
            word |= static_cast<std::uint64_t>(text[i]) << 8 * (i - from);
    } else {
        const std::size_t start = std::min(from, text.size() - size);
        std::memcpy(&word, &text[start], size);
        word >>= 8 * (from - start);
    }
    return __builtin_bswap64(word);
}

/// Sorts texts that agree before `from`, eight bytes at a time.
void sort_from(std::span<Keyed> items, TextOf text_of, std::size_t from) {
    constexpr std::size_t step = sizeof(std::uint64_t);
    std::size_t longest = 0;
    for (std::size_t shared = step; shared > step / 2 && items.size() >= few;) {
        std::uint64_t varying = 0;
        for (Keyed& item : items) {
            const std::span<const std::byte> text = text_of(item.object);
            item.key = key_at(text, from);
            varying |= item.key ^ items[0].key;
            longest = std::max(longest, text.size());
        }
        // Names often start alike. Passing over that makes better use of a key.
        shared = longest <= from + step ? 0 : static_cast<std::size_t>(std::countl_zero(varying)) / 8;
        if (shared > step / 2) from += shared;
    }
    if (longest <= from) { // They are few, or differ only in zeros at their ends.
        std::ranges::sort(items, {}, [&](const Keyed& item) {
            const std::span<const std::byte> text = text_of(item.object);
            return std::string_view(reinterpret_cast<const char*>(text.data()), text.size());
        });
        return;
    }
    sort_by_key(items);
    for (auto first = items.begin(); first != items.end();) {
        const auto last =
            std::find_if(first, items.end(), [&](const Keyed& item) { return item.key != first->key; });
        if (last - first > 1) sort_from({first, last}, text_of, from + step);
        first = last;
    }
}

} // namespace

/// A radix sort, over only the bytes in which keys differ.
void sort_by_key(std::span<Keyed> items) {
    if (items.size() < few) {
        std::ranges::sort(items, {}, &Keyed::key);
        return;
    }
    std::uint64_t varying = 0;
    for (const Keyed& item : items) varying |= item.key ^ items[0].key;

    struct Pass {
        int shift;
        std::array<std::uint32_t, 256> starts;
    };
    std::vector<Pass> passes;
    passes.reserve(sizeof varying);
    for (int shift = 0; shift < 64; shift += 8)
        if ((varying >> shift & 0xFF) != 0) passes.push_back({shift, {}});
    for (const Keyed& item : items)
        for (Pass& pass : passes) ++pass.starts[item.key >> pass.shift & 0xFF];

    std::vector<Keyed> spare(items.size());
    std::span<Keyed> from = items, to = spare;
    for (auto& [shift, starts] : passes) {
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        const int digit = shift; // A copy, which no store can change.
        for (const Keyed item : from) to[starts[item.key >> digit & 0xFF]++] = item;
        std::swap(from, to);
    }
    if (from.data() != items.data()) std::ranges::copy(from, items.begin());
}

void sort_by_text(std::span<Keyed> items, TextOf text_of) { sort_from(items, text_of, 0); }

void sort_by_content(std::span<Keyed> items, SaveRow save) {
    if (items.size() < 2) return;
    // One capture for each depth of sorting, kept for its shapes.
    thread_local std::vector<std::unique_ptr<Capture>> captures;
    thread_local std::size_t depth = 0;
    if (depth == max_record_depth)
        throw Error(
            "unordered containers in the state lead back to themselves through pointers; key them by id");
    if (depth == captures.size()) captures.push_back(std::make_unique<Capture>());
    Capture& capture = *captures[depth];
    const Nesting nesting(depth);

    std::vector<std::pair<std::string, const void*>> texts;
    texts.reserve(items.size());
    Tree tree;
    for (const Keyed& item : items) {
        save(capture.begin(), item.object);
        tree.index(capture.finish());
        texts.emplace_back(to_key_text(tree.root()), item.object);
    }
    std::ranges::stable_sort(texts, {}, &decltype(texts)::value_type::first);
    for (std::size_t i = 0; i < items.size(); ++i) items[i].object = texts[i].second;
}

} // namespace tickreel::detail
