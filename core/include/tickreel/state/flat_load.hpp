#pragma once

// The short cut for loading rows that hold nothing but numbers: the mirror of saving them, at constant
// offsets.

#include <tickreel/state/save.hpp>
#include <tickreel/state/value.hpp>

namespace tickreel::detail {
class FlatLoad;
}

template <> struct cereal::traits::detail::get_output_from_input<tickreel::detail::FlatLoad> {
    using type = tickreel::detail::Save;
};

namespace tickreel::detail {

struct FlatRow {
    const std::byte* data;
    std::size_t width;
    std::size_t size = 0;
    std::uint64_t kinds = 0; ///< Of what was read. It is checked once, at the row's end.
};

class FlatLoad : public Archive<FlatLoad, false> {
public:
    explicit FlatLoad(FlatRow& row) : row_(row) {}

    template <class T> TICKREEL_INLINE void value(T& object) {
        if constexpr (Number<T>) {
            const std::size_t offset = aligned_offset(row_.size, sizeof object);
            row_.size = offset + sizeof object;
            row_.kinds = add_kind(row_.kinds, kind_of<T>());
            if (row_.size > Rows::slack && row_.size > row_.width) return;
            if constexpr (std::is_same_v<T, bool>)
                object = row_.data[offset] != std::byte{0};
            else
                std::memcpy(&object, row_.data + offset, sizeof object);
        } else if constexpr (ShortArray<T>) {
            for (auto& element : object) value(element);
        } else if constexpr (BuiltIn<T>) {
            give_up();
        } else if constexpr (Minimal<T, FlatLoad>) {
            MinimalOf<T, Save> stored{};
            value(stored);
            from_minimal(*this, object, stored);
        } else {
            FlatLoad members(row_);
            visit_members(members, object);
        }
    }

private:
    friend Archive;

    void give_up() { row_.kinds = add_kind(row_.kinds, Kind::list); }

    template <class T> TICKREEL_INLINE void named(const char* /*name*/, T& object) { unnamed(object); }
    template <class T> TICKREEL_INLINE void unnamed(T& object) {
        value(const_cast<std::remove_const_t<T>&>(object));
    }
    template <class Size> void size_tag(Size& size) {
        size = 0;
        give_up();
    }

    FlatRow& row_;
};

template <class T>
TICKREEL_INLINE std::uint64_t load_flat_row(T& __restrict object, const std::byte* __restrict bytes,
                                            std::size_t width) {
    FlatRow row{bytes, width};
    FlatLoad(row).value(object);
    return row.kinds;
}

/// False if the rows are not flat, or do not load as they were saved: the full archive then says why.
template <class T, std::size_t Extent>
[[gnu::noinline, gnu::flatten]] bool load_flat_rows([[maybe_unused]] const Items& items,
                                                    [[maybe_unused]] std::span<T, Extent> objects) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        // A captured table has the slack that its last row was written with, so no read needs a check of its
        // own.
        const std::byte* at = items.flat_bytes(Rows::slack).data();
        if (at == nullptr) return false;
        const std::size_t width = items[0].shape().width;
        const std::uint64_t kinds = items[0].shape().kinds;
        for (T& object : objects)
            if (load_flat_row(object, std::exchange(at, at + width), width) != kinds) return false;
        return true;
    } else {
        return false;
    }
}

} // namespace tickreel::detail
