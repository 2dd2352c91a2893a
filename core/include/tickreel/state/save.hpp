#pragma once

// The saving archive. It writes numbers into a flat row and folds their names and types into a signature.
// Once a row's function is inlined, offsets and signature are constants: what is left is the copying.

#include <algorithm>
#include <tickreel/state/capture.hpp>
#include <tickreel/state/key_order.hpp>
#include <tickreel/state/polymorphic.hpp>
#include <tickreel/state/serializable.hpp>

namespace tickreel::detail {

class Save;

template <class T> void save_row(Rows& rows, const void* object);
template <class T> Link save_items(Capture& capture, std::uint64_t path, const T& items);

/// One row while it is written or, with a builder, described.
struct Row {
    Rows& rows;
    std::byte* data = nullptr;
    ShapeBuilder* builder = nullptr;
    std::size_t size = 0;
    std::uint64_t signature = 1;

    void mark(std::uint64_t name, Kind kind, int scale = 0) {
        const std::uint64_t type =
            static_cast<std::uint64_t>(kind) + (static_cast<std::uint64_t>(scale) << 8);
        signature = scramble(signature + name + type);
    }

    /// Moves on to `offset`, through zeros, with room for `bytes` there.
    void seek(std::size_t offset, std::size_t bytes) {
        if (offset + bytes > Rows::slack) data = rows.reserve(data, offset + bytes);
        if (offset != size) std::memset(data + size, 0, offset - size);
        size = offset;
    }

    template <class T> TICKREEL_INLINE void put(Name name, Kind kind, int scale, T value) {
        mark(name.hash, kind, scale);
        if (builder != nullptr) {
            builder->leaf(name.text, name.index, kind, scale);
            return;
        }
        seek(aligned_offset(size, sizeof value), sizeof value);
        std::memcpy(data + size, &value, sizeof value);
        size += sizeof value;
    }

    void open(Name name, Kind kind) {
        mark(name.hash, kind);
        if (builder != nullptr) builder->open(name.text, name.index, kind);
    }

    void close() {
        mark(1, Kind::record);
        if (builder != nullptr) builder->close();
    }
};

inline const Label no_label;

/// What a pointer's target is saved as: its dynamic type.
struct Target {
    const void* object;
    const std::type_info& type;
    const Label& label;
    SaveRow save;
};

template <class T> Target target_of(const T& object) {
    if constexpr (std::is_polymorphic_v<T>) {
        if (const Derived* derived = find_derived(typeid(object), typeid(T)))
            return {dynamic_cast<const void*>(&object), *derived->type, derived->name, derived->save};
    }
    if constexpr (std::is_abstract_v<T>)
        throw cereal::Exception("tickreel cannot save an object while it is being constructed or destroyed");
    else
        return {&object, typeid(T), no_label, save_row<T>};
}

const Label& alternative_label(std::size_t index);
Link save_long_double(Capture& capture, std::uint64_t path, long double number);

/// Saves what a field links to. Never inlined: these rows are written by functions of their own.
template <class T> [[gnu::noinline]] Link save_linked(Capture& capture, std::uint64_t path, const T& value) {
    if constexpr (is_a<T, std::optional>) {
        return value ? capture.box(path, {}, save_row<std::remove_const_t<typename T::value_type>>, &*value)
                     : Link{};
    } else if constexpr (is_a<T, std::variant>) {
        const Label& label = alternative_label(value.index());
        return std::visit(
            [&]<class U>(const U& held) { return capture.box(path, label, save_row<U>, &held); }, value);
    } else if constexpr (is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr>) {
        if (!value) return {};
        const Target target = target_of(*value);
        if constexpr (is_a<T, std::unique_ptr>)
            return capture.box(path, target.label, target.save, target.object);
        else
            return capture.shared(path, target.label, target.save, {value, target.object}, target.type);
    } else if constexpr (is_a<T, std::weak_ptr>) {
        return save_linked(capture, path, value.lock());
    } else if constexpr (is_a<T, cereal::BinaryData>) {
        using Element = typename BinaryElement<T>::Type;
        return capture.numbers(path, kind_of<Element>(), value.data, value.size / sizeof(Element));
    } else if constexpr (Text<T>) {
        return capture.numbers(path, Kind::u8, value.data(), value.size());
    } else if constexpr (is_bitset<T>) {
        return save_linked(capture, path, value.to_string());
    } else if constexpr (std::is_same_v<T, long double>) {
        return save_long_double(capture, path, value);
    } else {
        return save_items(capture, path, value);
    }
}

template <class T> constexpr Kind linked_kind() {
    if (Text<T> || is_bitset<T> || std::is_same_v<T, long double>) return Kind::text;
    if (is_a<T, std::optional> || is_a<T, std::variant> || is_a<T, std::unique_ptr>) return Kind::box;
    if (is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr>) return Kind::shared;
    if (MapLike<T>) return Kind::map;
    return SetLike<T> ? Kind::set : Kind::list;
}

/// Arrays this short stay in their row, so that they move with it.
template <class T>
concept ShortArray = is_fixed_array<T> && array_size<T> <= 8;

/// The archive that one object's `serialize` writes to.
class Save : public Archive<Save, true> {
public:
    Save(Row& row, std::uint64_t path) : row_(row), path_(path) {}

    template <class T> TICKREEL_INLINE void value(Name name, const T& object, int scale = 0) {
        if constexpr (Number<T>) {
            row_.put(name, kind_of<T>(), scale, object);
        } else if constexpr (ShortArray<T>) {
            row_.open(name, Kind::array);
            elements(Save(row_, path_of(name)), object, std::make_index_sequence<array_size<T>>{});
            row_.close();
        } else if constexpr (std::is_same_v<T, std::monostate>) {
            row_.open(name, Kind::record);
            row_.close();
        } else if constexpr (BuiltIn<T>) {
            static_assert(!std::is_integral_v<T>, "tickreel saves integers of up to 64 bits");
            const Link link = describing() ? Link{} : save_linked(row_.rows.capture, path_of(name), object);
            row_.put(name, linked_kind<T>(), 0, link);
        } else if constexpr (Minimal<T, Save>) {
            value(name, to_minimal(*this, object), scale_of<T, MinimalOf<T, Save>>());
        } else {
            row_.open(name, Kind::record);
            Save members(row_, path_of(name));
            visit_members(members, object);
            members.end_rest();
            row_.close();
        }
    }

private:
    friend Archive;

    /// Unnamed values past this many are a loop's: as a list, their count does not make a new shape.
    static constexpr std::uint32_t most_unnamed = 32;

    [[nodiscard]] bool describing() const { return row_.builder != nullptr; }
    [[nodiscard]] std::uint64_t path_of(Name name) const { return scramble(path_ + name.hash); }
    TICKREEL_INLINE static Name name_of(const char* text) { return {text, 0, hash_name(text)}; }

    template <class T, std::size_t... I>
    TICKREEL_INLINE static void elements([[maybe_unused]] Save&& ar, [[maybe_unused]] const T& array,
                                         std::index_sequence<I...>) {
        (ar.value(name_of(""), array[I]), ...);
    }

    template <class T> TICKREEL_INLINE void named(const char* name, const T& object) {
        end_rest();
        value(name_of(name), object);
    }

    template <class T> TICKREEL_INLINE void unnamed(const T& object) {
        if (!in_rest_ && unnamed_ < most_unnamed) {
            value({nullptr, unnamed_, scramble(unnamed_ + 2)}, object);
            ++unnamed_;
            return;
        }
        begin_rest();
        if (!describing()) save_row<T>(row_.rows.capture.innermost(), &object);
    }

    template <class Size> void size_tag(const Size& size) {
        named("size", static_cast<std::uint64_t>(size));
        begin_rest();
    }

    TICKREEL_INLINE void begin_rest() {
        if (!std::exchange(in_rest_, true) && !describing())
            row_.rows.capture.open(path_of(name_of("items")));
    }

    TICKREEL_INLINE void end_rest() {
        if (std::exchange(in_rest_, false))
            row_.put(name_of("items"), Kind::rest, 0, describing() ? Link{} : row_.rows.capture.close());
    }

    Row& row_;
    std::uint64_t path_;
    std::uint32_t unnamed_ = 0;
    bool in_rest_ = false;
};

template <class T>
[[gnu::cold]] std::uint64_t describe_row(Rows& rows, ShapeBuilder& builder, const void* object) {
    Row row{rows, nullptr, &builder};
    Save(row, 0).value({""}, *static_cast<const T*>(object));
    return row.signature;
}

template <class T> TICKREEL_INLINE std::byte* write_row(Rows& rows, std::byte* at, const T& object) {
    Row row{rows, rows.reserve(at, Rows::slack)};
    Save(row, 0).value({""}, object);
    row.seek(row_width(row.size), 0);
    return rows.commit(row.data, row.size, row.signature, describe_row<T>, &object);
}

template <class T> [[gnu::noinline, gnu::flatten]] void save_row(Rows& rows, const void* object) {
    rows.next = write_row(rows, rows.next, *static_cast<const T*>(object));
}

template <class T> [[gnu::noinline, gnu::flatten]] void save_rows(Rows& rows, std::span<const T> objects) {
    std::byte* at = rows.next;
    for (const T& object : objects) at = write_row(rows, at, object);
    rows.next = at;
}

template <class Key, class Mapped> struct MapEntry {
    Key& key;
    Mapped& value;
    template <class Ar> void serialize(Ar& ar) { ar(CEREAL_NVP(key), CEREAL_NVP(value)); }
};

/// A map's pairs are saved as `key` and `value`.
template <class Container> void save_item(Rows& rows, const void* object) {
    using Item = typename Container::value_type;
    if constexpr (MapLike<Container>) {
        const auto& [key, value] = *static_cast<const Item*>(object);
        using Entry = MapEntry<const typename Container::key_type, const typename Container::mapped_type>;
        const Entry entry{key, value};
        save_row<Entry>(rows, &entry);
    } else {
        save_row<Item>(rows, object);
    }
}

template <class T> std::vector<Keyed> in_key_order(const T& container) {
    using Key = typename T::key_type;
    constexpr bool unique = is_a<T, std::unordered_map> || is_a<T, std::unordered_set>;
    constexpr bool by_number = unique && (std::is_integral_v<Key> || std::is_enum_v<Key>);
    static constexpr auto key_of = [](const void* item) -> const Key& {
        if constexpr (MapLike<T>)
            return static_cast<const typename T::value_type*>(item)->first;
        else
            return *static_cast<const Key*>(item);
    };

    std::vector<Keyed> items(container.size());
    auto keyed = items.begin();
    for (const auto& item : container) {
        if constexpr (by_number) keyed->key = sort_key(key_of(&item));
        (keyed++)->object = &item;
    }
    if constexpr (by_number)
        sort_by_key(items);
    else if constexpr (unique && Text<Key>)
        sort_by_text(items, [](const void* item) { return std::as_bytes(std::span(key_of(item))); });
    else
        sort_by_content(items, save_item<T>);
    return items;
}

template <class T> Link save_items(Capture& capture, std::uint64_t path, const T& items) {
    if constexpr (requires { std::data(items); }) {
        using Item = std::remove_cvref_t<decltype(*std::data(items))>;
        if constexpr (Number<Item>)
            return capture.numbers(path, kind_of<Item>(), std::data(items), std::size(items));
        else if (std::size(items) == 0)
            return {};
        else
            save_rows<Item>(capture.open(path), {std::data(items), std::size(items)});
    } else if constexpr (requires { typename T::hasher; }) {
        const std::vector<Keyed> sorted = in_key_order(items);
        Rows& rows = capture.open(path);
        for (const Keyed& item : sorted) save_item<T>(rows, item.object);
    } else {
        Rows& rows = capture.open(path);
        for (const typename T::value_type& item : items) save_item<T>(rows, &item);
    }
    return capture.close();
}

} // namespace tickreel::detail
