#pragma once

// Which of cereal's forms a type is saved in, and how to call it.

#include <array>
#include <bitset>
#include <cereal/cereal.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/tuple.hpp>
#include <cereal/types/utility.hpp>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tickreel/state/kind.hpp>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

namespace cereal {
/// As a base of the archives, it lets argument-dependent look-up find the functions in this namespace.
struct TickreelArchive {};
} // namespace cereal

namespace tickreel::detail {

template <class T, template <class...> class Template> inline constexpr bool is_a = false;
template <template <class...> class Template, class... Args>
inline constexpr bool is_a<Template<Args...>, Template> = true;

template <class T> inline constexpr bool is_fixed_array = std::is_bounded_array_v<T>;
template <class T, std::size_t N> inline constexpr bool is_fixed_array<std::array<T, N>> = true;

template <class T> inline constexpr bool is_bitset = false;
template <std::size_t N> inline constexpr bool is_bitset<std::bitset<N>> = true;

template <class T> inline constexpr std::size_t array_size = std::extent_v<T>;
template <class T, std::size_t N> inline constexpr std::size_t array_size<std::array<T, N>> = N;

template <class T>
concept Sequence = is_a<T, std::vector> || is_a<T, std::deque> || is_a<T, std::list> ||
                   is_a<T, std::forward_list> || is_a<T, std::basic_string>;
template <class T>
concept SetLike = is_a<T, std::set> || is_a<T, std::multiset> || is_a<T, std::unordered_set> ||
                  is_a<T, std::unordered_multiset>;
template <class T>
concept MapLike = is_a<T, std::map> || is_a<T, std::multimap> || is_a<T, std::unordered_map> ||
                  is_a<T, std::unordered_multimap>;
template <class T>
concept Text = is_a<T, std::basic_string> && sizeof(typename T::value_type) == 1;
template <class T>
concept BaseClass = is_a<T, cereal::base_class> || is_a<T, cereal::virtual_base_class>;

/// Types that the archives take apart themselves, whichever of cereal's headers are included.
template <class T>
concept BuiltIn = std::is_arithmetic_v<T> || std::is_enum_v<T> || Sequence<T> || SetLike<T> || MapLike<T> ||
                  is_fixed_array<T> || is_bitset<T> || is_a<T, std::optional> || is_a<T, std::variant> ||
                  is_a<T, std::unique_ptr> || is_a<T, std::shared_ptr> || is_a<T, std::weak_ptr> ||
                  is_a<T, cereal::BinaryData> || std::is_same_v<T, std::monostate>;

enum class Form { none, serialize, split, minimal };

struct Style {
    Form form = Form::none;
    bool member = false;
    bool versioned = false;
};

// As cereal chooses: the function that the type has, unless `cereal::specialize` names another.
#define TICKREEL_TRY_STYLE(function, ...)                                                                    \
    if constexpr (cereal::traits::has_##function<T, Ar>::value &&                                            \
                  (!cereal::traits::is_specialized<T, Ar>::value ||                                          \
                   cereal::traits::is_specialized_##function<T, Ar>::value))                                 \
        return Style{__VA_ARGS__};                                                                           \
    else
#define TICKREEL_TRY_STYLES(function, form)                                                                  \
    TICKREEL_TRY_STYLE(member_##function, form, true, false)                                                 \
    TICKREEL_TRY_STYLE(member_versioned_##function, form, true, true)                                        \
    TICKREEL_TRY_STYLE(non_member_##function, form, false, false)                                            \
    TICKREEL_TRY_STYLE(non_member_versioned_##function, form, false, true)

template <class T, class Ar> constexpr Style find_style() {
    if constexpr (Ar::is_saving::value) {
        TICKREEL_TRY_STYLES(serialize, Form::serialize)
        TICKREEL_TRY_STYLES(save, Form::split)
        TICKREEL_TRY_STYLES(save_minimal, Form::minimal) return {};
    } else {
        TICKREEL_TRY_STYLES(serialize, Form::serialize)
        TICKREEL_TRY_STYLES(load, Form::split)
        TICKREEL_TRY_STYLES(load_minimal, Form::minimal) return {};
    }
}
#undef TICKREEL_TRY_STYLES
#undef TICKREEL_TRY_STYLE

template <class T, class Ar> inline constexpr Style style_of = find_style<T, Ar>();

template <class T, class Ar> constexpr void require_saveable() {
    static_assert(!std::is_pointer_v<T>,
                  "tickreel cannot save a raw pointer: save an id, or use a smart pointer");
    static_assert(style_of<T, Ar>.form != Form::none,
                  "This type needs a cereal serialize function, or a save/load pair. For a standard type, "
                  "include its header from <cereal/types/>");
    static_assert(cereal::traits::detail::count_output_serializers<T, Ar>::value < 2,
                  "This type has more than one way to be saved, perhaps an inherited one. "
                  "Choose with CEREAL_SPECIALIZE_FOR_ALL_ARCHIVES");
}

/// A type that can only be saved is enough for recording, so this is no error until something is restored.
[[noreturn]] void fail_no_load(const std::type_info& type);

template <class T> std::uint32_t version_of() { return cereal::detail::Version<T>::version; }

template <Style style, class Ar, class T, class... Version>
TICKREEL_INLINE void call_with(Ar& ar, T& object, Version... version) {
    if constexpr (style.form == Form::serialize) {
        // Past cereal::access where it can be, which Clang would not inline through.
        if constexpr (style.member && requires { object.CEREAL_SERIALIZE_FUNCTION_NAME(ar, version...); })
            object.CEREAL_SERIALIZE_FUNCTION_NAME(ar, version...);
        else if constexpr (style.member)
            cereal::access::member_serialize(ar, object, version...);
        else
            CEREAL_SERIALIZE_FUNCTION_NAME(ar, object, version...);
    } else if constexpr (Ar::is_saving::value) {
        if constexpr (style.member)
            cereal::access::member_save(ar, std::as_const(object), version...);
        else
            CEREAL_SAVE_FUNCTION_NAME(ar, std::as_const(object), version...);
    } else if constexpr (style.member) {
        cereal::access::member_load(ar, object, version...);
    } else {
        CEREAL_LOAD_FUNCTION_NAME(ar, object, version...);
    }
}

/// Calls the object's serialize, save or load.
template <class Ar, class T> TICKREEL_INLINE void visit_members(Ar& ar, const T& object) {
    if constexpr (Ar::is_saving::value) require_saveable<T, Ar>();
    constexpr Style style = style_of<T, Ar>;
    if constexpr (style.form == Form::none)
        fail_no_load(typeid(T));
    else if constexpr (style.versioned)
        call_with<style>(ar, const_cast<T&>(object), version_of<T>());
    else
        call_with<style>(ar, const_cast<T&>(object));
}

/// A type that stands for one number or string, through save_minimal.
template <class T, class Ar>
concept Minimal = style_of<T, Ar>.form == Form::minimal;

template <class Ar, class T> auto to_minimal(const Ar& ar, const T& object) {
    constexpr Style style = style_of<T, Ar>;
    if constexpr (style.member && style.versioned)
        return cereal::access::member_save_minimal(ar, object, version_of<T>());
    else if constexpr (style.member)
        return cereal::access::member_save_minimal(ar, object);
    else if constexpr (style.versioned)
        return CEREAL_SAVE_MINIMAL_FUNCTION_NAME(ar, object, version_of<T>());
    else
        return CEREAL_SAVE_MINIMAL_FUNCTION_NAME(ar, object);
}

template <class T, class SaveAr>
using MinimalOf = decltype(to_minimal(std::declval<const SaveAr&>(), std::declval<const T&>()));

template <class Ar, class T, class Stored> void from_minimal(const Ar& ar, T& object, const Stored& stored) {
    constexpr Style style = style_of<T, Ar>;
    if constexpr (style.member && style.versioned)
        cereal::access::member_load_minimal(ar, object, stored, version_of<T>());
    else if constexpr (style.member)
        cereal::access::member_load_minimal(ar, object, stored);
    else if constexpr (style.versioned)
        CEREAL_LOAD_MINIMAL_FUNCTION_NAME(ar, object, stored, version_of<T>());
    else
        CEREAL_LOAD_MINIMAL_FUNCTION_NAME(ar, object, stored);
}

/// The fraction bits of the number that a minimal type saves.
template <class T, class Stored> constexpr int scale_of() {
    static_assert(fraction_bits<T> >= 0 && fraction_bits<T> <= max_fraction_bits,
                  "fraction_bits goes up to 56");
    return std::is_integral_v<Stored> ? fraction_bits<T> : 0;
}

/// A base class whose members count as its heir's own, so that they read as in C++.
template <class T, class Ar>
concept Inherited = !BuiltIn<T> && !Minimal<T, Ar>;

/// Reading a byte of padding, or of a pointer, is not a constant expression.
template <class T> constexpr bool every_byte_is_a_value() {
    using Bytes = std::array<unsigned char, sizeof(T)>;
    unsigned sum = 0;
    for (const unsigned char byte : std::bit_cast<Bytes>(std::bit_cast<T>(Bytes{}))) sum += byte;
    return sum == 0;
}

template <class T>
concept Unpadded =
    std::is_trivially_copyable_v<T> && requires { typename std::bool_constant<every_byte_is_a_value<T>()>; };

template <class Data> struct BinaryElement;
template <class T> struct BinaryElement<cereal::BinaryData<T>> {
    using Pointee =
        std::remove_cv_t<std::remove_all_extents_t<std::remove_pointer_t<std::remove_cvref_t<T>>>>;
    static_assert(Unpadded<Pointee>,
                  "binary_data needs a type without padding or pointers, whose bytes would "
                  "differ from run to run. Give the type a serialize function");
    using Type = std::conditional_t<Number<Pointee>, Pointee, std::uint8_t>;
};

template <class T>
concept NamedNumber =
    is_a<T, cereal::NameValuePair> && Number<std::remove_cvref_t<decltype(std::declval<T>().value)>>;

/// What all archives share: cereal's ways of being called. `Ar` supplies `unnamed`, `named` and `size_tag`.
template <class Ar, bool Saving>
class Archive
    : public std::conditional_t<Saving, cereal::detail::OutputArchiveBase, cereal::detail::InputArchiveBase>,
      public cereal::TickreelArchive {
public:
    using is_saving = std::bool_constant<Saving>;
    using is_loading = std::bool_constant<!Saving>;

    template <class... Args> TICKREEL_INLINE Ar& operator()(Args&&... args) {
        take_all(read_ahead(args)...);
        return self();
    }
    template <class T> TICKREEL_INLINE Ar& operator&(T&& arg) { return (*this)(arg); }
    template <class T> TICKREEL_INLINE Ar& operator<<(T&& arg) { return (*this)(arg); }
    template <class T> TICKREEL_INLINE Ar& operator>>(T&& arg) { return (*this)(arg); }

    // NOLINTBEGIN(readability-identifier-naming): cereal's names
    void serializeDeferments() {} // Deferred values are taken where they stand.
    template <class T> std::uint32_t loadClassVersion() { return version_of<T>(); }
    // NOLINTEND(readability-identifier-naming)

private:
    friend Ar;
    Archive() = default;

    Ar& self() { return static_cast<Ar&>(*this); }

    /// A call's numbers are all read before any is written, which lets the compiler copy neighbours together.
    template <class Arg> static decltype(auto) read_ahead(Arg& arg) {
        if constexpr (Saving && NamedNumber<Arg>)
            return cereal::NameValuePair<std::remove_cvref_t<decltype(arg.value)>>(arg.name,
                                                                                   decay(arg.value));
        else
            return arg;
    }
    template <class T> static T decay(T value) { return value; }

    template <class... Args> TICKREEL_INLINE void take_all(Args&&... args) { (take(nullptr, args), ...); }

    /// The name's type tells whether there is one, so that only one of `named` and `unnamed` is compiled.
    template <class Name, class Arg> TICKREEL_INLINE void take([[maybe_unused]] Name name, Arg& arg) {
        using T = std::remove_const_t<Arg>;
        if constexpr (is_a<T, cereal::NameValuePair>)
            take(arg.name != nullptr ? arg.name : "", arg.value);
        else if constexpr (is_a<T, cereal::DeferredData>)
            take(name, arg.value);
        else if constexpr (is_a<T, cereal::SizeTag>)
            self().size_tag(arg.size);
        else if constexpr (BaseClass<T>)
            take_base<is_a<T, cereal::virtual_base_class>>(*arg.base_ptr);
        else if constexpr (std::is_null_pointer_v<Name>)
            self().unnamed(arg);
        else
            self().named(name, arg);
    }

    template <bool Virtual, class Base> TICKREEL_INLINE void take_base(Base& base) {
        if constexpr (Virtual) {
            static const std::uint64_t bit = next_virtual_base_bit();
            if ((std::exchange(virtual_bases_, virtual_bases_ | bit) & bit) != 0) return;
        }
        if constexpr (Inherited<Base, Ar>)
            visit_members(self(), base);
        else
            self().unnamed(base);
    }

    static std::uint64_t next_virtual_base_bit() {
        static int used = 0;
        if (used == 64) throw cereal::Exception("tickreel can save up to 64 types as virtual_base_class");
        return std::uint64_t{1} << used++;
    }

    std::uint64_t virtual_bases_ = 0;
};

} // namespace tickreel::detail
