#pragma once

#include <algorithm>
#include <cereal/types/vector.hpp>
#include <concepts>
#include <cstdint>
#include <iterator>
#include <optional>
#include <tickreel/error.hpp>
#include <vector>

namespace tickreel {

/// A slot and its generation in one number. A pool never gives the same id twice, and never gives 0.
using PoolId = std::int64_t;

/// How a pool numbers its items: the slots count up from `first`, and each reuse of a slot adds `stride`.
/// Pools with one stride and separate slots share no id. With a stride of 100, 304 is the fourth item in
/// slot 4.
struct PoolNumbering {
    std::uint32_t first = 1;
    std::uint32_t stride = 0; ///< At least the capacity, which 0 stands for.

    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(first), CEREAL_NVP(stride)); }
};

namespace detail {

/// Steps over the empty slots.
template <class Slot> class Occupant {
public:
    using value_type = typename std::iter_value_t<Slot>::value_type;
    using difference_type = std::ptrdiff_t;

    Occupant() = default;
    Occupant(Slot at, Slot end) : at_(at), end_(end) { skip_empty(); }

    auto& operator*() const { return **at_; }
    Occupant& operator++() {
        ++at_;
        skip_empty();
        return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return at_ == end_; }

private:
    void skip_empty() {
        while (at_ != end_ && !*at_) ++at_;
    }

    Slot at_, end_;
};

} // namespace detail

template <class T>
concept Poolable = std::semiregular<T> && std::same_as<decltype(T::id), PoolId>;

/// A fixed number of slots. An item stays where it is for life, so spawning and despawning are safe in a loop
/// over the pool. Both take constant time, as does `find`, and allocate nothing.
template <Poolable T> class Pool {
public:
    Pool() = default;
    explicit Pool(std::uint32_t capacity, PoolNumbering numbering = {})
        : slots_(capacity), numbering_{numbering.first, numbering.stride == 0 ? capacity : numbering.stride} {
        if (numbering_.first == 0 || numbering_.stride < capacity)
            throw Misuse("a pool's first id must be at least 1, and its stride at least its capacity");
        free_.reserve(capacity);
        for (std::uint32_t slot = capacity; slot-- > 0;) free_.push_back(PoolId{numbering_.first} + slot);
    }

    /// Sets the item's `id`. A full pool gives null and does not change.
    T* spawn(T item = {}) {
        if (free_.empty()) return nullptr;
        item.id = free_.back();
        free_.pop_back();
        std::optional<T>& slot = slots_[slot_of(item.id)];
        return &slot.emplace(std::move(item));
    }

    /// Null once the item is gone, even if another has its slot.
    [[nodiscard]] T* find(PoolId id) { return holds(id) ? &*slots_[slot_of(id)] : nullptr; }
    [[nodiscard]] const T* find(PoolId id) const { return holds(id) ? &*slots_[slot_of(id)] : nullptr; }

    /// Whether there was such an item.
    bool despawn(PoolId id) {
        if (!holds(id)) return false;
        slots_[slot_of(id)].reset();
        free_.push_back(id + numbering_.stride);
        return true;
    }

    void clear() {
        for (const T& item : *this) despawn(item.id);
    }

    // The items, in slot order.
    [[nodiscard]] auto begin() { return detail::Occupant(slots_.begin(), slots_.end()); }
    [[nodiscard]] auto begin() const { return detail::Occupant(slots_.begin(), slots_.end()); }
    [[nodiscard]] std::default_sentinel_t end() const { return {}; }

    [[nodiscard]] std::size_t capacity() const { return slots_.size(); }
    [[nodiscard]] std::size_t room() const { return free_.size(); }
    [[nodiscard]] std::size_t size() const { return capacity() - room(); }
    [[nodiscard]] bool empty() const { return size() == 0; }

    // Only the live items are saved, as a list of rows that a diff matches by id.
    template <class Ar> void save(Ar& ar) const {
        std::vector<T> items;
        items.reserve(size());
        for (const T& item : *this) items.push_back(item);
        ar(cereal::make_nvp("live", items), cereal::make_nvp("free", free_),
           cereal::make_nvp("numbering", numbering_));
    }

    template <class Ar> void load(Ar& ar) {
        std::vector<T> items;
        ar(cereal::make_nvp("live", items), cereal::make_nvp("free", free_),
           cereal::make_nvp("numbering", numbering_));
        slots_.assign(items.size() + free_.size(), std::nullopt);
        free_.reserve(capacity());

        std::vector<bool> claimed(capacity());
        const auto claim = [&](PoolId id) {
            const std::size_t slot = slot_of(id);
            if (slot == capacity() || claimed[slot]) throw Error("a saved pool's ids do not fit its slots");
            claimed[slot] = true;
            return slot;
        };
        for (const PoolId id : free_) claim(id);
        for (T& item : items) {
            const std::size_t slot = claim(item.id);
            slots_[slot] = std::move(item);
        }
    }

private:
    /// `capacity()` for an id that is not of this pool.
    [[nodiscard]] std::size_t slot_of(PoolId id) const {
        if (id < numbering_.first || numbering_.stride == 0) return capacity();
        return std::min(static_cast<std::size_t>((id - numbering_.first) % numbering_.stride), capacity());
    }

    [[nodiscard]] bool holds(PoolId id) const {
        const std::size_t slot = slot_of(id);
        return slot < capacity() && slots_[slot] && slots_[slot]->id == id;
    }

    std::vector<std::optional<T>> slots_;
    std::vector<PoolId> free_; ///< The next id of each empty slot. The last is used first.
    PoolNumbering numbering_;
};

} // namespace tickreel
