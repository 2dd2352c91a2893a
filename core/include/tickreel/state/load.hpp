#pragma once

// The loading archive, the mirror of the saving one. Like cereal's binary archive, it takes fields in the
// order in which they were saved. A table's first row is read field by field, to see that the type fits; the
// others at constant offsets.

#include <tickreel/state/restore.hpp>
#include <tickreel/state/save.hpp>

namespace tickreel::detail {
class Load;
}

CEREAL_SETUP_ARCHIVE_TRAITS(tickreel::detail::Load, tickreel::detail::Save)

namespace tickreel::detail {

template <class T> void check_row(Restore& restore, Stretch row, T& object);
template <class T> void load_rows(Restore& restore, Stretch rows, T* objects);
template <class T> void load_linked(Restore& restore, Link link, T& object);

/// One row while it is read.
struct LoadedRow {
    Restore& restore;
    const std::byte* data;
    std::size_t width;
    bool checked;
    std::size_t size = 0;
    std::uint64_t kinds = 0; ///< Of what was read. In a row that is not `checked`, it is checked at the end.

    template <class T> TICKREEL_INLINE void get(Kind kind, T& value) {
        const std::size_t offset = checked ? restore.offset_of(kind) : aligned_offset(size, sizeof value);
        size = offset + sizeof value;
        kinds = add_kind(kinds, kind);
        if (size > Rows::slack && size > width) fail_misread();
        if constexpr (std::is_same_v<T, bool>)
            value = data[offset] != std::byte{0};
        else
            std::memcpy(static_cast<void*>(&value), data + offset, sizeof value);
    }

    void open(Kind kind) {
        if (checked) restore.open(kind);
    }

    void close() {
        if (checked) restore.close();
    }
};

/// The archive that one object's `serialize` reads from.
class Load : public Archive<Load, false> {
public:
    explicit Load(LoadedRow& row) : row_(row) {}

    template <class T> TICKREEL_INLINE void value(T& object) {
        if constexpr (Number<T>) {
            row_.get(kind_of<T>(), object);
        } else if constexpr (ShortArray<T>) {
            row_.open(Kind::array);
            for (auto& element : object) value(element);
            row_.close();
        } else if constexpr (std::is_same_v<T, std::monostate>) {
            row_.open(Kind::record);
            row_.close();
        } else if constexpr (BuiltIn<T>) {
            Link link;
            row_.get(linked_kind<T>(), link);
            load_linked(row_.restore, link, object);
        } else if constexpr (Minimal<T, Load>) {
            MinimalOf<T, Save> stored{};
            value(stored);
            from_minimal(*this, object, stored);
        } else if constexpr (style_of<T, Load>.form == Form::none) {
            fail_no_load(typeid(T));
        } else {
            row_.open(Kind::record);
            Load members(row_);
            visit_members(members, object);
            row_.close();
        }
    }

private:
    friend Archive;

    [[nodiscard]] Stretch unnamed_row() const {
        return row_.checked ? row_.restore.unnamed_row() : Stretch{};
    }

    // A load function need not name what its save function names.
    template <class T> TICKREEL_INLINE void named(const char* /*name*/, T& object) {
        auto& target = const_cast<std::remove_const_t<T>&>(object);
        if (const Stretch row = unnamed_row(); row.count != 0)
            check_row(row_.restore, row, target);
        else
            value(target);
    }

    template <class T> TICKREEL_INLINE void unnamed(T& object) {
        auto& target = const_cast<std::remove_const_t<T>&>(object);
        if (const Stretch row = unnamed_row(); row.count != 0)
            load_rows(row_.restore, row, std::addressof(target));
        else
            value(target);
    }

    template <class Size> void size_tag(Size& size) {
        if (!row_.checked) fail_misread(); // A row with a size is always checked, so this one has none.
        std::uint64_t saved = 0;
        named("size", saved);
        size = static_cast<Size>(saved);
    }

    LoadedRow& row_;
};

template <class T> [[gnu::noinline]] void check_row(Restore& restore, Stretch row, T& object) {
    LoadedRow loaded{restore, row.at, row.source->width, true};
    restore.enter(row);
    Load(loaded).value(object);
    restore.close();
}

template <class T>
TICKREEL_INLINE std::uint64_t read_row(Restore& restore, const std::byte* __restrict at, std::size_t width,
                                       T& object) {
    LoadedRow loaded{restore, at, width, false};
    Load(loaded).value(object);
    return loaded.kinds;
}

template <class T>
[[gnu::noinline, gnu::flatten]] void load_rows(Restore& restore, Stretch rows, T* objects) {
    Source& source = *rows.source;
    const std::size_t width = source.width;
    T* const end = objects + rows.count;
    for (; objects != end && source.proven != &typeid(T); ++objects, rows.at += width) {
        check_row(restore, rows, *objects);
        if (source.plain) source.proven = &typeid(T);
    }
    for (const std::uint64_t kinds = source.shape->kinds; objects != end; ++objects, rows.at += width)
        if (read_row(restore, rows.at, width, *objects) != kinds) fail_misread();
}

/// A new object from its row. `made` sees it before its members load, which may point back to it.
template <class T, class Owner, class Made> Owner load_new(Restore& restore, Stretch row, Made made) {
    if constexpr (cereal::traits::has_load_and_construct<T, Load>::value) {
        // The object is deleted as if `new` had made it, so its memory comes from the same place.
        std::allocator<T> allocator;
        const auto release = [&](T* memory) { allocator.deallocate(memory, 1); };
        std::unique_ptr<T, decltype(release)> memory(allocator.allocate(1), release);
        cereal::memory_detail::LoadAndConstructLoadWrapper<Load, T> constructor(memory.get());
        load_rows(restore, row, &constructor);
        Owner owner(memory.release());
        made(owner);
        return owner;
    } else if constexpr (!std::is_abstract_v<T> && cereal::traits::is_default_constructible<T>::value) {
        Owner owner(cereal::access::construct<T>());
        made(owner);
        load_rows(restore, row, owner.get());
        return owner;
    } else {
        fail_construct(typeid(T));
    }
}

template <class T> std::unique_ptr<T> load_unique(Restore& restore, Stretch row) {
    return load_new<T, std::unique_ptr<T>>(restore, row, [](const auto& /*owner*/) {});
}

/// Adds the object to `restore.shared`.
template <class T> void load_shared(Restore& restore, Stretch row) {
    const std::size_t place = restore.shared.size();
    restore.shared.push_back({nullptr, &typeid(T), row.source->derived});
    load_new<T, std::shared_ptr<T>>(restore, row,
                                    [&](const auto& owner) { restore.shared[place].object = owner; });
}

/// The row that a box or a pointer holds.
inline Stretch boxed_row(Restore& restore, Link link) {
    if (link.count != 1) fail_misread();
    return restore.take(link);
}

/// The polymorphic type that the rows are labelled with, if any.
inline const Derived* derived_of(Source& source) {
    if (source.derived == nullptr && !source.shape->label.empty())
        source.derived = &find_derived(source.shape->label);
    return source.derived;
}

template <class T, class Deleter>
void load_pointer(Restore& restore, Link link, std::unique_ptr<T, Deleter>& pointer) {
    if (link.count == 0) return pointer.reset();
    const Stretch row = boxed_row(restore, link);
    if (const Derived* derived = derived_of(*row.source))
        pointer.reset(static_cast<T*>(derived->load_unique(restore, row, typeid(T))));
    else
        pointer.reset(load_unique<std::remove_const_t<T>>(restore, row).release());
}

template <class Pointer> void load_pointer(Restore& restore, Link link, Pointer& pointer) {
    using T = std::remove_const_t<typename Pointer::element_type>;
    if (link == Link{}) return pointer.reset();
    const std::size_t place = link.count == 0 ? link.table - 1 : restore.shared.size();
    if (link.count != 0) {
        const Stretch row = boxed_row(restore, link);
        if (const Derived* derived = derived_of(*row.source))
            derived->load_shared(restore, row);
        else
            load_shared<T>(restore, row);
    }
    T* const object = static_cast<T*>(restore.shared_as(place, typeid(T)));
    pointer = std::shared_ptr<T>(restore.shared[place].object, object);
}

template <class T, std::size_t I = 0> void load_alternative(Restore& restore, Stretch row, T& variant) {
    if constexpr (I == std::variant_size_v<T>)
        fail_load("the variant has no such alternative");
    else if (row.source->shape->label != alternative_label(I).text)
        load_alternative<T, I + 1>(restore, row, variant);
    else if constexpr (std::is_default_constructible_v<std::variant_alternative_t<I, T>>)
        load_rows(restore, row, std::addressof(variant.template emplace<I>()));
    else
        fail_construct(typeid(std::variant_alternative_t<I, T>));
}

inline void require_size(std::size_t saved, std::size_t size) {
    if (saved != size) fail_load("an array has another size than was saved");
}

inline std::string_view load_text(Restore& restore, Link link) {
    return {reinterpret_cast<const char*>(restore.numbers(link, Kind::u8)), link.count};
}

template <class T> void fit(T& container, std::size_t size) {
    if constexpr (is_fixed_array<T>)
        require_size(size, array_size<T>);
    else
        container.resize(size);
}

template <class T> void load_associative(Restore& restore, List items, T& container) {
    container.clear();
    while (items.size() != 0) {
        typename T::key_type key{};
        if constexpr (MapLike<T>) {
            typename T::mapped_type value{};
            MapEntry<typename T::key_type, typename T::mapped_type> entry{key, value};
            load_rows(restore, items.take(1), &entry);
            container.emplace_hint(container.end(), std::move(key), std::move(value));
        } else {
            load_rows(restore, items.take(1), std::addressof(key));
            container.emplace_hint(container.end(), std::move(key));
        }
    }
}

template <class T> void load_items(Restore& restore, Link link, T& container) {
    using Item = std::iter_value_t<decltype(std::begin(container))>;
    constexpr bool contiguous = requires { std::data(container); };
    if constexpr (!is_fixed_array<T> && !std::is_default_constructible_v<Item>) {
        fail_construct(typeid(Item));
    } else if constexpr (SetLike<T> || MapLike<T>) {
        load_associative(restore, List(restore, link), container);
    } else if constexpr (contiguous && Number<Item>) {
        const std::byte* numbers = restore.numbers(link, kind_of<Item>());
        fit(container, link.count);
        if (numbers != nullptr) std::memcpy(std::data(container), numbers, link.count * sizeof(Item));
    } else {
        List items(restore, link);
        fit(container, items.size());
        for (auto item = std::begin(container); items.size() != 0;) {
            const Stretch rows = items.take(contiguous ? items.size() : 1);
            if constexpr (std::is_same_v<Item, bool>) { // A vector of them holds bits.
                bool flag = false;
                load_rows(restore, rows, &flag);
                *item = flag;
            } else {
                load_rows(restore, rows, std::addressof(*item));
            }
            std::advance(item, rows.count);
        }
    }
}

template <class T> [[gnu::noinline]] void load_linked(Restore& restore, Link link, T& object) {
    if constexpr (is_a<T, std::optional>) {
        using Held = std::remove_const_t<typename T::value_type>;
        const auto load_into = [&](const Held& held) {
            load_rows(restore, boxed_row(restore, link), const_cast<Held*>(std::addressof(held)));
        };
        if (link.count == 0)
            object.reset();
        else if constexpr (requires { object.emplace(); })
            load_into(object.emplace());
        // Under Clang, optional may remember a nested struct from before its members had their defaults.
        else if constexpr (requires { object.emplace(Held()); })
            load_into(object.emplace(Held()));
        else
            fail_construct(typeid(Held));
    } else if constexpr (is_a<T, std::variant>) {
        load_alternative(restore, boxed_row(restore, link), object);
    } else if constexpr (is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr>) {
        load_pointer(restore, link, object);
    } else if constexpr (is_a<T, cereal::BinaryData>) {
        using Element = typename BinaryElement<T>::Type;
        require_size(link.count, object.size / sizeof(Element));
        if (const std::byte* numbers = restore.numbers(link, kind_of<Element>()))
            std::memcpy(static_cast<void*>(object.data), numbers, link.count * sizeof(Element));
    } else if constexpr (Text<T>) {
        const std::string_view text = load_text(restore, link);
        object.resize(text.size());
        if (!text.empty()) std::memcpy(object.data(), text.data(), text.size());
    } else if constexpr (is_bitset<T>) {
        object = T(std::string(load_text(restore, link)));
    } else if constexpr (std::is_same_v<T, long double>) {
        object = read_long_double(load_text(restore, link));
    } else {
        load_items(restore, link, object);
    }
}

} // namespace tickreel::detail
