#pragma once

#include <SDL.h>
#include <deque>
#include <mutex>
#include <span>
#include <vector>

namespace tickreel::preload {

/// Stands in for SDL's queue, whose own events come at times that a replay cannot repeat.
class EventQueue {
public:
    struct Listener {
        SDL_EventFilter call = nullptr;
        void* data = nullptr;

        bool operator==(const Listener&) const = default;
    };

    /// Past the filter and the watchers. False if the event was dropped.
    bool push(SDL_Event event);
    bool add(const SDL_Event& event);

    /// Copies the first events whose types are in the range, and returns how many.
    int peek(std::span<SDL_Event> events, Uint32 least, Uint32 most, bool remove);
    [[nodiscard]] int count(Uint32 least, Uint32 most);
    void flush(Uint32 least, Uint32 most);

    Listener filter;
    std::vector<Listener> watchers;

private:
    std::mutex mutex_; ///< Any thread may push.
    std::deque<SDL_Event> events_;
};

} // namespace tickreel::preload
