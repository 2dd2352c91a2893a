#include "view/event_list.hpp"
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/text.hpp>

namespace tickreel::view {
namespace {

constexpr std::size_t each_side = 400, text_length = 120;

/// A reel does not say which numbers are ids. A field of the event's own may be one, unless its name says
/// otherwise, and so is any `id`.
bool mentions(const Value& event, Id entity) {
    constexpr std::array other_names{"type", "kind", "count", "x", "y"};
    const auto is_it = [&](const Value& field) {
        if (std::ranges::count(other_names, field.field().name) != 0) return false;
        const Value number = field.id().value_or(field);
        return is_integer(number.kind()) && number.field().scale == 0 &&
               static_cast<Id>(number.number().bits) == entity;
    };
    for (std::size_t i = 0; i < event.member_count(); ++i)
        if (is_it(event.member(i))) return true;
    return is_it(event);
}

/// Without a filter, the counts tell how far back enough events lie.
TickNumber first_tick_needed(const Overview& overview, TickNumber tick, Id entity) {
    if (entity != Scene::no_entity) return 0;
    for (double count = 0; tick > 0 && count <= each_side;) count += overview.event_counts[--tick];
    return tick;
}

} // namespace

EventList::EventList(std::filesystem::path reel, const Overview& overview, TickNumber tick, Id entity)
    : tick_(tick), entity_(entity),
      thread_([this, reel = std::move(reel),
               from = first_tick_needed(overview, tick, entity)](const std::stop_token& stop) {
          try {
              read(reel, from, stop);
          } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the list ends at the damage
          }
          done_ = true;
      }) {}

void EventList::read(const std::filesystem::path& reel, TickNumber from, const std::stop_token& stop) {
    ReelReader reader(reel, ReelReader::Depth::events);
    Tree tree;
    std::size_t later = 0;
    for (const Frame* frame = reader.seek(from); frame != nullptr && frame->events != nullptr;
         frame = reader.next()) {
        has_last_ = later < each_side && !stop.stop_requested();
        if (!has_last_) return;
        tree.index(*frame->events);
        const Items events = tree.roots();
        for (std::size_t i = 0; i < events.size(); ++i) {
            if (entity_ != Scene::no_entity && !mentions(events[i], entity_)) continue;
            events_.push_back({frame->tick, to_text(events[i], text_length)});
            if (frame->tick > tick_) ++later;
            if (frame->tick >= tick_ || events_.size() <= each_side) continue;
            events_.pop_front();
            has_first_ = false;
        }
    }
}

bool EventList::serves(TickNumber tick, Id entity) const {
    constexpr std::size_t spare = each_side / 8;
    if (entity != entity_) return false;
    return tick == tick_ || ((has_first_ || tick > events_[spare].tick) &&
                             (has_last_ || tick < events_[events_.size() - spare].tick));
}

} // namespace tickreel::view
