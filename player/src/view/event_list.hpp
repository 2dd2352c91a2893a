#pragma once

#include "picture/geometry.hpp"
#include "view/overview.hpp"
#include <atomic>
#include <thread>

namespace tickreel::view {

struct ListedEvent {
    TickNumber tick = 0;
    std::string text;
};

/// The events nearest a tick, a few hundred on each side, read by a thread of its own.
class EventList {
public:
    /// Given an entity, it lists the events that have its id in one of their fields.
    EventList(std::filesystem::path reel, const Overview& overview, TickNumber tick, Id entity);

    /// The rest may be used once this is true.
    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] const std::deque<ListedEvent>& events() const { return events_; }
    /// Whether it would list much the same if it were made for these.
    [[nodiscard]] bool serves(TickNumber tick, Id entity) const;
    [[nodiscard]] Id entity() const { return entity_; }

private:
    void read(const std::filesystem::path& reel, TickNumber from, const std::stop_token& stop);

    TickNumber tick_;
    Id entity_;
    std::deque<ListedEvent> events_;
    bool has_first_ = true, has_last_ = true;
    std::atomic<bool> done_ = false;
    std::jthread thread_; ///< Last, so that it stops before the rest goes.
};

} // namespace tickreel::view
