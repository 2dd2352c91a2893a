#include "state/subscripts.hpp"
#include <algorithm>
#include <numeric>
#include <tickreel/error.hpp>
#include <tickreel/state/key_order.hpp>

namespace tickreel::detail {
namespace {

using TextOf = std::span<const std::byte> (*)(const void*);

constexpr std::size_t few = 32;

/// Sorts texts that agree before `from`, seven bytes at a time. A key's last byte says how many of them there
/// are.
void sort_from(std::span<Keyed> items, TextOf text_of, std::size_t from) {
    constexpr std::size_t step = 7;
    if (items.size() < few) {
        std::ranges::sort(items, [&](const Keyed& a, const Keyed& b) {
            return std::ranges::lexicographical_compare(text_of(a.object).subspan(from),
                                                        text_of(b.object).subspan(from));
        });
        return;
    }
    for (bool all_agree = true; all_agree; from += step) {
        for (Keyed& item : items) {
            const std::span<const std::byte> rest = text_of(item.object).subspan(from);
            item.key = std::min(rest.size(), step);
            for (std::size_t i = 0; i < std::min(rest.size(), step); ++i)
                item.key |= static_cast<std::uint64_t>(rest[i]) << (56 - 8 * i);
            all_agree = all_agree && item.key == items[0].key && rest.size() >= step;
        }
    }
    sort_by_key(items);
    for (auto first = items.begin(); first != items.end();) {
        const auto last =
            std::find_if(first, items.end(), [&](const Keyed& item) { return item.key != first->key; });
        if (last - first > 1 && (first->key & 0xFF) == step) sort_from({first, last}, text_of, from);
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

    std::vector<Keyed> spare(items.size());
    std::span<Keyed> from = items, to = spare;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift & 0xFF) == 0) continue;
        std::array<std::uint32_t, 256> starts{};
        for (const Keyed& item : from) ++starts[item.key >> shift & 0xFF];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const Keyed& item : from) to[starts[item.key >> shift & 0xFF]++] = item;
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
