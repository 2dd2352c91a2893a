#pragma once

// Capture and restore of anything that cereal can save.

#include <tickreel/state/load.hpp>
#include <tickreel/state/save.hpp>
#include <tickreel/state/value.hpp>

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

/// Loads snapshots that this build took. It keeps its memory between them.
class Restorer {
public:
    /// Throws `Error` if the snapshot is not of this type.
    template <class T> void operator()(const Snapshot& snapshot, T& state) {
        const auto load = [](detail::Restore& restore, detail::Stretch row, void* object) {
            detail::load_rows(restore, row, static_cast<T*>(object));
        };
        restore_.run(snapshot, load, std::addressof(state));
    }

private:
    detail::Restore restore_;
};

template <class T> void restore(const Snapshot& snapshot, T& state) { Restorer()(snapshot, state); }

namespace detail {

template <class T> struct RegisterDerived {
    RegisterDerived() {
        using Casters = cereal::detail::PolymorphicCasters;
        Derived& derived = register_derived(typeid(T), cereal::detail::binding_name<T>::name());
        derived.save = save_row<T>;
        derived.load_unique = [](Restore& restore, const Stretch& row, const std::type_info& base) {
            std::unique_ptr<T> object = load_unique<T>(restore, row);
            void* as_base = row.source->derived->as(object.get(), base);
            std::ignore = object.release();
            return as_base;
        };
        derived.load_shared = [](Restore& restore, const Stretch& row) { load_shared<T>(restore, row); };
        derived.upcast = [](void* object, const std::type_info& base) {
            return Casters::upcast<T>(static_cast<T*>(object), base);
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
