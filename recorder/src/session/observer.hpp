#pragma once

#include <tickreel/observe.hpp>

namespace tickreel::detail {

/// Fields that are named at run time, as a C game gives them.
struct LooseRow {
    std::vector<std::pair<std::string, std::variant<std::int64_t, double, std::string>>> fields;

    template <class Ar> void serialize(Ar& ar) {
        for (auto& field : fields)
            std::visit([&](auto& value) { ar(cereal::make_nvp(field.first.c_str(), value)); }, field.second);
    }
};

/// Gathers what a game shows of itself during one tick. A value is captured as it is observed.
class Observer {
public:
    explicit Observer(bool with_scene) : with_scene_(with_scene) {}

    void begin(TickNumber tick);
    /// Fills in the frame's snapshots and broken invariants. They are valid until `begin`.
    void finish(Frame& frame);

    void observe(std::string_view name, SaveRow save, const void* object);
    /// Rows that come one by one. A list that has been seen is in every later tick, if need be empty.
    std::vector<LooseRow>& list(const char* name) { return lists_[name]; }

    Tick tick() { return {tick_, *event_rows_}; }
    Checks checks() { return Checks(broken_); }
    Scene* scene() { return with_scene_ ? &scene_ : nullptr; }

private:
    struct Member {
        std::string name;
        std::uint64_t hash;
        Link link;
    };

    void put_members(Row& row) const;

    bool with_scene_;
    TickNumber tick_ = 0;
    Capture state_, events_;
    Rows *root_ = nullptr, *event_rows_ = nullptr;
    std::vector<Member> members_;
    std::unordered_map<std::uint64_t, int> times_seen_;
    std::map<std::string, std::vector<LooseRow>> lists_;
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
