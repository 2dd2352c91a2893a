#include "preload/event_queue.hpp"
#include "preload/hook.hpp"
#include <algorithm>

namespace tickreel::preload {
namespace {

auto within(Uint32 least, Uint32 most) {
    return [=](const SDL_Event& event) { return event.type >= least && event.type <= most; };
}

} // namespace

bool EventQueue::push(SDL_Event event) {
    if (filter.call != nullptr && call_game(filter.call, filter.data, &event) == 0) return false;
    for (const Listener& watcher : std::vector(watchers)) call_game(watcher.call, watcher.data, &event);
    return add(event);
}

bool EventQueue::add(const SDL_Event& event) {
    constexpr std::size_t most = 65535; // As SDL has it.
    const std::scoped_lock lock(mutex_);
    if (events_.size() == most) return false;
    events_.push_back(event);
    return true;
}

int EventQueue::peek(std::span<SDL_Event> events, Uint32 least, Uint32 most, bool remove) {
    const std::scoped_lock lock(mutex_);
    std::size_t found = 0;
    for (auto at = events_.begin(); found < events.size(); at = remove ? events_.erase(at) : at + 1) {
        at = std::find_if(at, events_.end(), within(least, most));
        if (at == events_.end()) break;
        events[found++] = *at;
    }
    return static_cast<int>(found);
}

int EventQueue::count(Uint32 least, Uint32 most) {
    const std::scoped_lock lock(mutex_);
    return static_cast<int>(std::ranges::count_if(events_, within(least, most)));
}

void EventQueue::flush(Uint32 least, Uint32 most) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(events_, within(least, most));
}

} // namespace tickreel::preload
