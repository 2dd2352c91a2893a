#pragma once

#include <memory>
#include <string_view>
#include <tickreel/state/capture.hpp>
#include <typeinfo>

namespace tickreel::detail {

class Restore;
struct Stretch;

/// A type given to CEREAL_REGISTER_TYPE. This table stands in for cereal's, which costs several look-ups an
/// object.
struct Derived {
    const std::type_info* type = nullptr;
    Label name;
    SaveRow save = nullptr;
    /// Returns a pointer to the new object's `base`.
    void* (*load_unique)(Restore&, const Stretch&, const std::type_info& base) = nullptr;
    void (*load_shared)(Restore&, const Stretch&) = nullptr;
    void* (*upcast)(void* object, const std::type_info& base) = nullptr;

    /// What `upcast` gives, without its look-ups.
    void* as(void* object, const std::type_info& base) const;
};

Derived& register_derived(const std::type_info& type, std::string_view name);

/// Null if the type is not registered and is `declared`, the pointer's own. Otherwise that is an `Error`.
const Derived* find_derived(const std::type_info& type, const std::type_info& declared);
const Derived& find_derived(std::string_view name);

} // namespace tickreel::detail
