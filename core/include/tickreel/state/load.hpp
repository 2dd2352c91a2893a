#pragma once

// The loading archive. Like cereal's binary one, it takes fields in the order in which they were saved.

#include <tickreel/state/flat_load.hpp>
#include <tickreel/state/save.hpp>
#include <tickreel/state/value.hpp>

namespace tickreel::detail {
class Load;
}

CEREAL_SETUP_ARCHIVE_TRAITS(tickreel::detail::Load, tickreel::detail::Save)

namespace tickreel::detail {

/// The shared objects loaded so far, by their row.
class Restore {
public:
    std::unordered_map<const std::byte*, std::shared_ptr<void>> shared;
};

[[noreturn]] void fail_load(std::string_view why);
[[noreturn]] void fail_load(const Value& saved, Kind wanted);
[[noreturn]] void fail_construct(const std::type_info& type);

inline Value expect(const Value& saved, Kind kind) {
    if (saved.kind() != kind) [[unlikely]]
        fail_load(saved, kind);
    return saved;
}

template <class T> void load_value(Restore& restore, const Value& saved, T& object);

/// The archive that one object's `serialize` reads from.
class Load : public Archive<Load, false> {
public:
    Load(Restore& restore, const Value& record)
        : restore_(restore), record_(record), next_(record.field().members.data()),
          end_(next_ + record.member_count()) {}

    void finish() {
        if (in_rest() || next_ != end_) fail_load("load reads fewer fields than save wrote");
    }

private:
    friend Archive;

    template <class T> void named(const char* /*name*/, T& object) { unnamed(object); }
    template <class T> void unnamed(T& object) {
        load_value(restore_, next_value(), const_cast<std::remove_const_t<T>&>(object));
    }

    template <class Size> void size_tag(Size& size) {
        std::uint64_t saved = 0;
        unnamed(saved);
        size = static_cast<Size>(saved);
    }

    /// Steps into a list of unnamed values, and out again at its end.
    bool in_rest() {
        if (next_ == end_ || next_->kind != Kind::rest) [[likely]]
            return false;
        if (!rest_) rest_ = std::make_unique<Rest>(record_.at(*next_).items());
        if (rest_->taken < rest_->items.size()) return true;
        rest_.reset();
        ++next_;
        return false;
    }

    Value next_value() {
        if (in_rest()) return rest_->items[rest_->taken++];
        if (next_ == end_) fail_load("load reads more fields than save wrote");
        return record_.at(*next_++);
    }

    struct Rest {
        explicit Rest(Items all) : items(std::move(all)) {}
        Items items;
        std::size_t taken = 0;
    };

    Restore& restore_;
    Value record_;
    const Field* next_;
    const Field* end_;
    std::unique_ptr<Rest> rest_;
};

/// A new object from its saved form. `made` sees it before its members load, which may point back to it.
template <class T, class Owner, class Made> Owner load_new(Restore& restore, const Value& saved, Made made) {
    if constexpr (cereal::traits::has_load_and_construct<T, Load>::value) {
        // The object is deleted as if `new` had made it, so its memory comes from the same place.
        std::allocator<T> allocator;
        const auto release = [&](T* memory) { allocator.deallocate(memory, 1); };
        std::unique_ptr<T, decltype(release)> memory(allocator.allocate(1), release);
        cereal::memory_detail::LoadAndConstructLoadWrapper<Load, T> constructor(memory.get());
        load_value(restore, saved, constructor);
        Owner owner(memory.release());
        made(owner);
        return owner;
    } else if constexpr (!std::is_abstract_v<T> && cereal::traits::is_default_constructible<T>::value) {
        Owner owner(cereal::access::construct<T>());
        made(owner);
        load_value(restore, saved, *owner);
        return owner;
    } else {
        fail_construct(typeid(T));
    }
}

template <class T> std::unique_ptr<T> load_unique(Restore& restore, const Value& saved) {
    return load_new<T, std::unique_ptr<T>>(restore, saved, [](const auto& /*owner*/) {});
}

template <class T> std::shared_ptr<T> load_shared(Restore& restore, const Value& saved) {
    const auto [known, is_new] = restore.shared.try_emplace(saved.row());
    std::shared_ptr<void>& slot = known->second;
    if (is_new)
        return load_new<T, std::shared_ptr<T>>(restore, saved, [&](const auto& owner) { slot = owner; });
    if (!slot) fail_load("an object that load_and_construct makes points back to itself");
    return std::static_pointer_cast<T>(slot);
}

template <class Pointer> void load_pointer(Restore& restore, const Value& saved, Pointer& pointer) {
    using T = std::remove_const_t<typename Pointer::element_type>;
    constexpr bool unique = is_a<Pointer, std::unique_ptr>;
    const std::optional<Value> target = expect(saved, linked_kind<Pointer>()).target();
    if (!target) {
        pointer.reset();
    } else if (!target->label().empty()) {
        const Derived& derived = find_derived(target->label());
        if constexpr (unique)
            pointer.reset(static_cast<T*>(derived.load_unique(restore, *target, typeid(T))));
        else
            pointer = std::static_pointer_cast<T>(derived.load_shared(restore, *target, typeid(T)));
    } else if constexpr (unique) {
        pointer.reset(load_unique<T>(restore, *target).release());
    } else {
        pointer = load_shared<T>(restore, *target);
    }
}

template <class T, std::size_t I = 0>
void load_alternative(Restore& restore, const Value& saved, T& variant) {
    if constexpr (I == std::variant_size_v<T>)
        fail_load("the variant has no such alternative");
    else if (saved.label() != alternative_label(I).text)
        load_alternative<T, I + 1>(restore, saved, variant);
    else if constexpr (std::is_default_constructible_v<std::variant_alternative_t<I, T>>)
        load_value(restore, saved, variant.template emplace<I>());
    else
        fail_construct(typeid(std::variant_alternative_t<I, T>));
}

template <class T> void load_numbers(const Items& items, T* numbers, std::size_t count) {
    if (items.size() != count) fail_load("an array has another size than was saved");
    if (count != 0) std::memcpy(numbers, expect(items[0], kind_of<T>()).data(), count * sizeof(T));
}

template <class T> void load_associative(Restore& restore, const Items& items, T& container) {
    container.clear();
    for (std::size_t i = 0; i < items.size(); ++i) {
        typename T::key_type key{};
        if constexpr (MapLike<T>) {
            typename T::mapped_type value{};
            MapEntry<typename T::key_type, typename T::mapped_type> entry{key, value};
            load_value(restore, items[i], entry);
            container.emplace_hint(container.end(), std::move(key), std::move(value));
        } else {
            load_value(restore, items[i], key);
            container.emplace_hint(container.end(), std::move(key));
        }
    }
}

template <class T> void load_elements(Restore& restore, const Items& items, T& elements) {
    if constexpr (requires { std::data(elements); } && !ShortArray<T>)
        if (load_flat_rows(items, std::span(elements))) return;
    std::size_t i = 0;
    for (auto&& element : elements) {
        if constexpr (is_a<T, std::vector> && requires {
                          element.flip();
                          elements.flip();
                      })
            element = expect(items[i++], Kind::boolean).number().bits != 0;
        else
            load_value(restore, items[i++], element);
    }
}

template <class T> void load_items(Restore& restore, const Items& items, T& container) {
    if constexpr (is_fixed_array<T>) {
        if (items.size() != array_size<T>) fail_load("an array has another size than was saved");
        load_elements(restore, items, container);
    } else if constexpr (!std::is_default_constructible_v<typename T::value_type>) {
        fail_construct(typeid(typename T::value_type));
    } else if constexpr (!Sequence<T>) {
        load_associative(restore, items, container);
    } else {
        container.resize(items.size());
        if constexpr (Number<typename T::value_type> && requires { container.data()[0]; })
            load_numbers(items, container.data(), container.size());
        else
            load_elements(restore, items, container);
    }
}

template <class T> [[gnu::noinline]] void load_linked(Restore& restore, const Value& saved, T& object) {
    expect(saved, ShortArray<T> ? Kind::array : linked_kind<T>());
    if constexpr (is_a<T, std::optional>) {
        const std::optional<Value> target = saved.target();
        if (!target)
            object.reset();
        else if constexpr (requires { object.emplace(); })
            load_value(restore, *target, object.emplace());
        // Under Clang, optional may remember a nested struct from before its members had their defaults.
        else if constexpr (requires { object.emplace(typename T::value_type()); })
            load_value(restore, *target, object.emplace(typename T::value_type()));
        else
            fail_construct(typeid(typename T::value_type));
    } else if constexpr (is_a<T, std::variant>) {
        load_alternative(restore, saved.target().value(), object);
    } else if constexpr (is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr>) {
        load_pointer(restore, saved, object);
    } else if constexpr (is_a<T, cereal::BinaryData>) {
        using Element = typename BinaryElement<T>::Type;
        load_numbers(saved.items(), static_cast<Element*>(object.data), object.size / sizeof(Element));
    } else if constexpr (Text<T>) {
        const std::string_view text = saved.text();
        object.assign(text.begin(), text.end());
    } else if constexpr (is_bitset<T>) {
        object = T(std::string(saved.text()));
    } else if constexpr (std::is_same_v<T, long double>) {
        const std::string_view text = saved.text();
        std::from_chars(text.data(), text.data() + text.size(), object);
    } else {
        load_items(restore, saved.items(), object);
    }
}

template <class T> void load_value(Restore& restore, const Value& saved, T& object) {
    if constexpr (std::is_same_v<T, bool>) {
        object = *expect(saved, Kind::boolean).data() != std::byte{0};
    } else if constexpr (Number<T>) {
        std::memcpy(&object, expect(saved, kind_of<T>()).data(), sizeof object);
    } else if constexpr (std::is_same_v<T, std::monostate>) {
        expect(saved, Kind::record);
    } else if constexpr (BuiltIn<T>) {
        load_linked(restore, saved, object);
    } else if constexpr (Minimal<T, Load>) {
        MinimalOf<T, Save> stored{};
        load_value(restore, saved, stored);
        from_minimal(Load(restore, saved), object, stored);
    } else {
        Load members(restore, expect(saved, Kind::record));
        visit_members(members, object);
        members.finish();
    }
}

} // namespace tickreel::detail
