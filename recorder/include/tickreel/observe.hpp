#pragma once

// Names what matters in a game that keeps its loop. While nothing records, each call is one branch.

#include <ranges>
#include <tickreel/checks.hpp>
#include <tickreel/scene.hpp>
#include <tickreel/tick.hpp>

namespace tickreel {
namespace detail {

class Observer;
/// Null unless a `Session` or the preload library is recording.
extern Observer* observer;

void observe_row(std::string_view name, SaveRow save, const void* object);
Tick open_tick();
Checks open_checks();
Scene* open_scene();

template <class Describe> struct Described {
    const Describe& describe;
    template <class Ar> void serialize(Ar& ar) { describe(ar); }
};

template <class Item, class Describe> struct DescribedItem {
    const Item& item;
    const Describe& describe;
    template <class Ar> void serialize(Ar& ar) { describe(ar, item); }
};

template <class T> [[gnu::noinline]] void observe_now(std::string_view name, const T& value) {
    if constexpr (std::is_convertible_v<const T&, std::string_view> && !Text<T>)
        observe_now(name, std::string(std::string_view(value)));
    else if constexpr (std::is_invocable_v<const T&, Save&>)
        observe_now(name, Described<T>{value});
    else
        observe_row(name, save_row<T>, &value);
}

template <class Items, class Describe>
[[gnu::noinline]] void observe_each(std::string_view name, const Items& items, const Describe& describe) {
    using Item = std::ranges::range_value_t<const Items>;
    const auto observe_rows = [&](const auto& held) {
        std::vector<DescribedItem<Item, Describe>> rows;
        rows.reserve(static_cast<std::size_t>(std::ranges::distance(held)));
        for (const Item& item : held) rows.push_back({item, describe});
        observe_now(name, rows);
    };
    if constexpr (std::is_lvalue_reference_v<std::ranges::range_reference_t<const Items>>)
        observe_rows(items);
    else
        observe_rows(std::deque<Item>(std::ranges::begin(items), std::ranges::end(items)));
}

} // namespace detail

/// A named field, for a lambda to give its archive: `ar(tickreel::field("x", body.x()))`.
template <class T> auto field(const char* name, T&& value) {
    return cereal::make_nvp(name, std::forward<T>(value));
}

/// Adds to this tick's state anything that cereal can save, or what a lambda `[&](auto& ar)` gives.
template <class T> void observe(std::string_view name, const T& value) {
    if (detail::observer != nullptr) [[unlikely]]
        detail::observe_now(name, value);
}

/// Adds a list, with a row for each item from `[](auto& ar, const Item&)`. A field `id` tells rows apart.
template <class Items, class Describe>
void observe(std::string_view name, const Items& items, const Describe& describe) {
    if (detail::observer != nullptr) [[unlikely]]
        detail::observe_each(name, items, describe);
}

/// As `Tick::emit`.
template <class... Fields> void emit(std::string_view name, const Fields&... fields) {
    if (detail::observer != nullptr) [[unlikely]]
        detail::open_tick().emit(name, fields...);
}

/// As `Checks::require`.
inline void require(std::string_view invariant, bool holds,
                    std::initializer_list<std::int64_t> entities = {}) {
    if (detail::observer != nullptr) [[unlikely]]
        detail::open_checks().require(invariant, holds, entities);
}

/// This tick's scene, or null if none is wanted.
inline Scene* scene() { return detail::observer != nullptr ? detail::open_scene() : nullptr; }

} // namespace tickreel
