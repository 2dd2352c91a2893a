// The parts of the archives that are not templates.

#include "state/kind_name.hpp"
#include "state/subscripts.hpp"
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/state/load.hpp>

#include <typeindex>

namespace tickreel::detail {
namespace {

std::unordered_map<std::type_index, Derived>& derived_types() {
    static std::unordered_map<std::type_index, Derived> types;
    return types;
}

} // namespace

Derived& register_derived(const std::type_info& type, std::string_view name) {
    return derived_types().try_emplace(type, Derived{&type, name}).first->second;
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
        if (derived.name == name) return derived;
    fail_load(fmt::format("no polymorphic type is registered as {}", quote(name)));
}

std::string_view alternative_label(std::size_t index) {
    thread_local std::deque<std::string> labels;
    if (index == std::variant_npos) throw Error("a variant in the state is valueless");
    while (labels.size() <= index) labels.push_back(fmt::format("#{}", labels.size()));
    return labels[index];
}

void sort_by_content(std::span<const void*> objects, SaveRow save) {
    if (objects.size() < 2) return;
    // One capture for each depth of sorting, kept for its shapes.
    thread_local std::vector<std::unique_ptr<Capture>> idle;
    thread_local std::size_t depth = 0;
    if (depth == max_record_depth)
        throw Error(
            "unordered containers in the state lead back to themselves through pointers; key them by id");
    if (depth == idle.size()) idle.push_back(std::make_unique<Capture>());
    Capture& capture = *idle[depth];
    const std::unique_ptr<std::size_t, void (*)(std::size_t*)> nested(&++depth, [](std::size_t* d) { --*d; });

    std::vector<std::pair<std::string, const void*>> keyed;
    keyed.reserve(objects.size());
    Tree tree;
    for (const void* object : objects) {
        save(capture.begin(), object);
        tree.index(capture.finish());
        keyed.emplace_back(to_key_text(tree.root()), object);
    }
    std::stable_sort(keyed.begin(), keyed.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t i = 0; i < objects.size(); ++i) objects[i] = keyed[i].second;
}

void fail_load(std::string_view why) { throw Error(fmt::format("cannot restore the state: {}", why)); }

void fail_load(const Value& saved, Kind wanted) {
    fail_load(fmt::format("{} was saved as {} and is loaded as {}", quote(saved.field().name),
                          kind_name(saved.kind()), kind_name(wanted)));
}

void fail_construct(const std::type_info& type) {
    fail_load(fmt::format("{} has no default constructor", cereal::util::demangle(type.name())));
}

} // namespace tickreel::detail
