#pragma once

#include "session/entity_list.hpp"
#include <tickreel/observe.hpp>

namespace tickreel::detail {

/// Gathers what a game shows of itself during one tick. A value is captured as it is observed.
class Observer {
public:
    explicit Observer(bool with_scene) : with_scene_(with_scene) {}

    void begin(TickNumber tick);
    /// Fills in the frame's snapshots and broken invariants. They are valid until `begin`.
    void finish(Frame& frame);

    void observe(std::string_view name, SaveRow save, const void* object);
    /// Rows that come one by one. A list that has been seen is in every later tick, if need be empty.
    EntityList& list(std::string_view name);

    Tick tick() { return {tick_, *event_rows_}; }
    Checks checks() { return Checks(broken_); }
    Scene* scene() { return with_scene_ ? &scene_ : nullptr; }

private:
    struct KnownName {
        std::string text;
        std::uint32_t times = 0; ///< That it has been observed in this tick.
    };
    struct Member {
        const KnownName* name;
        std::uint32_t number; ///< From 1, among those of its name.
        std::uint64_t hash;
        Link link;
    };

    bool with_scene_;
    TickNumber tick_ = 0;
    Capture state_, events_;
    Rows *root_ = nullptr, *event_rows_ = nullptr;
    std::vector<Member> members_;
    std::unordered_map<std::uint64_t, KnownName> names_;
    std::map<std::string, EntityList, std::less<>> lists_;
    std::vector<Breach> broken_;
    Scene scene_;
    Capturer scene_capturer_;
};

/// A game and the preload library each have their own copy of this code, and can share an `Observer` only
/// if they agree on this.
std::string observer_layout();

} // namespace tickreel::detail

/// The preload library's one entry point. Null if it is not recording this process.
extern "C" void* tickreel_preload_observer_v1(const char* layout);
