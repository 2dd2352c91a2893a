// The parts of the archives that are not templates.

#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>
#include <tickreel/state/load.hpp>
#include <tickreel/state/unloadable.hpp>

#include <typeindex>

namespace tickreel::detail {
namespace {

std::unordered_map<std::type_index, Derived>& derived_types() {
    static std::unordered_map<std::type_index, Derived> types;
    return types;
}

} // namespace

Derived& register_derived(const std::type_info& type, std::string_view name) {
    return derived_types().try_emplace(type, Derived{&type, Label(name)}).first->second;
}

const Derived* find_derived(const std::type_info& type, const std::type_info& declared) {
    // Hashing a type reads its whole name; its address is enough to find it again.
    struct Recent {
        const std::type_info* type;
        const Derived* derived;
    };
    thread_local std::array<Recent, 128> recents{};
    Recent& recent = recents[reinterpret_cast<std::uintptr_t>(&type) / sizeof(void*) % recents.size()];
    if (recent.type != &type) {
        const auto found = derived_types().find(type);
        recent = {&type, found == derived_types().end() ? nullptr : &found->second};
    }
    if (recent.derived != nullptr || type == declared) return recent.derived;
    throw Error(fmt::format(
        "the polymorphic type {0} is not registered. Put CEREAL_REGISTER_TYPE({0}) in its header, "
        "after including tickreel's: in a static library's source file the linker drops it",
        cereal::util::demangle(type.name())));
}

const Derived& find_derived(std::string_view name) {
    for (const auto& [type, derived] : derived_types())
        if (derived.name.text == name) return derived;
    fail_load(fmt::format("no polymorphic type is registered as {}", quote(name)));
}

void* Derived::as(void* object, const std::type_info& base) const {
    // In objects of one type a base always lies at the same distance, even a virtual one.
    struct Recent {
        const Derived* derived;
        const std::type_info* base;
        std::ptrdiff_t distance;
    };
    thread_local std::array<Recent, 128> recents{};
    Recent& recent = recents[scramble(name.hash + reinterpret_cast<std::uintptr_t>(&base)) % recents.size()];
    auto* const bytes = static_cast<std::byte*>(object);
    if (recent.derived != this || recent.base != &base)
        recent = {this, &base, base == *type ? 0 : static_cast<std::byte*>(upcast(object, base)) - bytes};
    return bytes + recent.distance;
}

const Label& alternative_label(std::size_t index) {
    constexpr std::size_t most = 256;
    static const auto texts = [] {
        std::array<std::string, most> all;
        for (std::size_t i = 0; i < most; ++i) all.at(i) = fmt::format("#{}", i);
        return all;
    }();
    static const std::vector<Label> labels(texts.begin(), texts.end());
    if (index >= most)
        throw Error(fmt::format("a variant in the state is valueless, or has over {} alternatives", most));
    return labels[index];
}

/// Its bytes hold padding and differ between platforms; its digits do not.
Link save_long_double(Capture& capture, std::uint64_t path, long double number) {
    std::array<char, 64> digits{};
    const char* end = std::to_chars(digits.data(), digits.data() + digits.size(),
                                    std::isnan(number) ? std::abs(number) : number)
                          .ptr;
    return capture.numbers(path, Kind::u8, digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void fail_no_load(const std::type_info& type) {
    throw Unloadable(fmt::format("cannot restore the state: {} has a save function and no load",
                                 cereal::util::demangle(type.name())));
}

void fail_construct(const std::type_info& type) {
    throw Unloadable(fmt::format("cannot restore the state: {} has no default constructor",
                                 cereal::util::demangle(type.name())));
}

} // namespace tickreel::detail
