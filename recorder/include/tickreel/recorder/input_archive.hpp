#pragma once

// Reads and writes a game's Input by the paths that scripts use.

#include <span>
#include <tickreel/state.hpp>

namespace tickreel {

class InputVisitor {
public:
    /// `choices` are the only values that make sense, as for an enum, or empty.
    virtual void number(const std::string& path, Scalar value, std::span<const int> choices) = 0;
    virtual void text(const std::string& path, std::string& value) = 0;

protected:
    ~InputVisitor() = default;
};

namespace detail {
template <bool Saving> class InputArchive;
}

} // namespace tickreel

CEREAL_SETUP_ARCHIVE_TRAITS(tickreel::detail::InputArchive<false>, tickreel::detail::InputArchive<true>)

namespace tickreel::detail {

/// The compiler spells a value that has no name as a cast.
template <auto Value> constexpr bool is_enumerator() {
    const std::string_view function = __PRETTY_FUNCTION__;
    const char after = function[function.find_last_not_of("0123456789-]")];
    return after != ')' && after != ' ';
}

template <class Enum> std::vector<int> enumerators() {
    std::vector<int> found;
    using Integer = std::underlying_type_t<Enum>;
    const auto try_value = [&]<int N>() {
        // An enum without a fixed type has no constants past its last name's bits.
        if constexpr (requires { typename std::integral_constant<Enum, static_cast<Enum>(N)>; })
            if (static_cast<int>(static_cast<Integer>(N)) == N && is_enumerator<static_cast<Enum>(N)>())
                found.push_back(N);
    };
    [&]<int... N>(std::integer_sequence<int, N...>) {
        (try_value.template operator()<N - 1>(), ...);
    }(std::make_integer_sequence<int, 33>{});
    return found;
}

/// Visits a count, which the bot keeps below `choices`, and refuses one above `most`.
std::size_t visit_count(InputVisitor& visitor, const std::string& path, std::size_t count,
                        std::size_t choices, std::size_t most);

inline constexpr std::size_t most_input_items = 4096;

template <bool Saving> class InputArchive : public Archive<InputArchive<Saving>, Saving> {
public:
    InputArchive(InputVisitor& visitor, std::string path) : visitor_(visitor), path_(std::move(path)) {}

    template <class T> void visit(const std::string& path, T& value, int scale = 0) {
        if constexpr (std::is_enum_v<T>) {
            static const std::vector<int> names = enumerators<T>();
            visitor_.number(path, scalar_of(value), names);
        } else if constexpr (Number<T>) {
            visitor_.number(path, scalar_of(value, scale), {});
        } else if constexpr (std::is_same_v<T, std::string>) {
            visitor_.text(path, value);
        } else if constexpr (is_fixed_array<T>) {
            for (std::size_t i = 0; i < array_size<T>; ++i) visit(element(path, i), value[i]);
        } else if constexpr (is_bitset<T>) {
            for (std::size_t i = 0; i < value.size(); ++i)
                value[i] = visited(element(path, i), value.test(i));
        } else if constexpr (Sequence<T> || is_a<T, std::set> || is_a<T, std::multiset>) {
            visit_items<typename T::value_type>(path, value);
        } else if constexpr (is_a<T, std::map> || is_a<T, std::multimap>) {
            visit_items<std::pair<typename T::key_type, typename T::mapped_type>>(path, value);
        } else if constexpr (is_a<T, std::optional>) {
            if (visited(path + ".has_value", value.has_value()))
                visit(path, value ? *value : value.emplace());
            else
                value.reset();
        } else if constexpr (is_a<T, std::variant>) {
            constexpr std::size_t count = std::variant_size_v<T>;
            visit_variant(path, value,
                          visit_count(visitor_, path + ".index", value.index(), count, count - 1));
        } else if constexpr (BuiltIn<T>) {
            static_assert(std::is_same_v<T, std::monostate>,
                          "An Input cannot hold pointers, binary_data, long double "
                          "or unordered containers: a script could not spell them");
        } else if constexpr (Minimal<T, InputArchive>) {
            auto stored = to_minimal(InputArchive<true>(visitor_, {}), value);
            visit(path, stored, scale_of<T, decltype(stored)>());
            if constexpr (!Saving) from_minimal(*this, value, stored);
        } else {
            InputArchive members(visitor_, path.empty() ? path : path + '.');
            visit_members(members, value);
        }
    }

private:
    friend Archive<InputArchive, Saving>;

    static std::string element(const std::string& path, std::size_t i) {
        return path + '[' + std::to_string(i) + ']';
    }

    template <class T> T visited(const std::string& path, T value) {
        visit(path, value);
        return value;
    }

    template <class Item, class T> void visit_items(const std::string& path, T& container) {
        std::deque<Item> items(container.begin(), container.end());
        items.resize(visit_count(visitor_, path + ".size", items.size(), 3, most_input_items));
        for (std::size_t i = 0; i < items.size(); ++i) visit(element(path, i), items[i]);
        if constexpr (!Saving) container = T(items.begin(), items.end());
    }

    template <std::size_t I = 0, class T>
    void visit_variant(const std::string& path, T& variant, std::size_t index) {
        if (index == I)
            visit(path, variant.index() == I ? std::get<I>(variant) : variant.template emplace<I>());
        else if constexpr (I + 1 < std::variant_size_v<T>)
            visit_variant<I + 1>(path, variant, index);
    }

    // While saving, `visit` writes back only what it has read.
    template <class T> void named(const char* name, T& value) {
        visit(path_ + name, const_cast<std::remove_const_t<T>&>(value));
    }
    template <class T> void unnamed(T& value) {
        named(("value" + std::to_string(unnamed_++)).c_str(), value);
    }
    template <class Size> void size_tag(Size& size) {
        const std::size_t count =
            visit_count(visitor_, path_ + "size", Saving ? size : 0, 3, most_input_items);
        if constexpr (!Saving) size = count;
    }

    InputVisitor& visitor_;
    std::string path_;
    std::size_t unnamed_ = 0;
};

} // namespace tickreel::detail
