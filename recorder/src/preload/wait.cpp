#include "preload/wait.hpp"
#include "preload/host.hpp"

namespace tickreel::preload {
namespace {

using namespace std::chrono_literals;

/// The objects whose waits a timer has ended.
std::set<const void*>& timers_objects() {
    static auto* const all = new std::set<const void*>;
    return *all;
}

int block_for(const Wait& wait, Nanos length) {
    const timespec end = timespec_of(std::chrono::steady_clock::now().time_since_epoch() + length);
    return wait.block(&end);
}

} // namespace

int Wait::run() const {
    Clock& clock = host->clock;
    // If another thread ends the wait, the game's clock should not show how long that took. So a wait without
    // a deadline gives the threads a while, before it turns to the timers.
    Nanos grace = deadline || timers_objects().contains(object) ? 0s : 1s;
    while (!deadline || clock.now() < *deadline) {
        const std::optional<Nanos> alarm = clock.next_alarm();
        if (!alarm && !deadline) return block(nullptr);
        const Nanos length =
            std::min(alarm.value_or(Nanos::max()), deadline.value_or(Nanos::max())) - clock.now();
        const bool others_may_end_it = host->has_company && !timers_objects().contains(object);
        const Nanos patience = others_may_end_it ? std::max(length, std::exchange(grace, 0s)) : 0s;
        if (const int result = block_for(*this, patience); result != ETIMEDOUT) return result;
        pass(length);
        if (const int result = block_for(*this, 0s); result != ETIMEDOUT) {
            if (alarm && *alarm <= clock.now()) timers_objects().insert(object);
            return result;
        }
    }
    clock.read(); // A loop of waits that are over at once is a busy wait.
    return block_for(*this, 0s);
}

void Wait::pass_time(Nanos length) { host->clock.sleep(length); }

std::optional<Nanos> deadline_of(clockid_t clock, const timespec* time) {
    if (time == nullptr) return {};
    const Nanos deadline = std::max(length_of(*time), 0ns) - host->clock.origin_of(clock);
    return deadline < std::chrono::years(1) ? std::optional(deadline) : std::nullopt;
}

} // namespace tickreel::preload
