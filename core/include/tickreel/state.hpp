#pragma once

// Capture and restore of anything that cereal can save.

#include <tickreel/state/load.hpp>
#include <tickreel/state/save.hpp>

namespace tickreel {

/// Takes snapshots, one after another. It keeps shapes and memory between them, so reuse it.
class Capturer {
public:
    /// The snapshot is valid until the next call.
    template <class T> const Snapshot& operator()(const T& state) {
        detail::save_row<T>(capture_.begin(), &state);
        return capture_.finish();
    }

private:
    detail::Capture capture_;
};

/// Loads a snapshot that this build took of the same type. Throws `Error` if it does not fit.
template <class T> void restore(const Snapshot& snapshot, T& state) {
    const Tree tree(snapshot);
    detail::Restore restore;
    detail::load_value(restore, tree.root(), state);
}

namespace detail {

template <class T> struct RegisterDerived {
    RegisterDerived() {
        using Casters = cereal::detail::PolymorphicCasters;
        Derived& derived = register_derived(typeid(T), cereal::detail::binding_name<T>::name());
        derived.save = save_row<T>;
        derived.load_unique = [](Restore& restore, const Value& saved, const std::type_info& base) -> void* {
            std::unique_ptr<T> object = load_unique<T>(restore, saved);
            void* as_base = base == typeid(T) ? object.get() : Casters::upcast<T>(object.get(), base);
            std::ignore = object.release();
            return as_base;
        };
        derived.load_shared = [](Restore& restore, const Value& saved, const std::type_info& base) {
            const std::shared_ptr<T> object = load_shared<T>(restore, saved);
            return base == typeid(T) ? std::shared_ptr<void>(object) : Casters::upcast<T>(object, base);
        };
    }
};

} // namespace detail
} // namespace tickreel

namespace cereal::detail {

// CEREAL_REGISTER_TYPE instantiates this for every registered archive. The static object is made before main.
template <class T> struct create_bindings<tickreel::detail::Save, T> {
    static void save(std::true_type /*can_save*/) {
        StaticObject<tickreel::detail::RegisterDerived<T>>::getInstance();
    }
    static void save(std::false_type /*can_save*/) {}
    static void load(std::false_type /*can_load*/) {}
};

} // namespace cereal::detail

CEREAL_REGISTER_ARCHIVE(tickreel::detail::Save)
