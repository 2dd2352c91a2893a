// Clocks that move only when they are read, when the game sleeps, and from tick to tick.

#include "shim.hpp"
#include <algorithm>
#include <array>
#include <ctime>
#include <sched.h>
#include <sys/time.h>
#include <unistd.h>

namespace tickreel::shim {
namespace {

using Nanoseconds = std::int64_t;
constexpr Nanoseconds microsecond = 1000, second = 1'000'000'000;

struct Schedule {
    Nanoseconds date, uptime, per_tick, per_reading;
};

// The dates are past and the uptimes short, so that a timed wait on the real clock still ends.
constexpr std::array<Schedule, 3> schedules{{
    {1'000'000'000 * second, 11 * second, 16'666'667, 10'007},
    {1'234'567'891 * second + 271'828'183, 23 * second + 314'159'265, 41'421'356, 1'732'051},
    {1'500'012'346 * second + 577'215'664, 38 * second + 693'147'181, 3'605'551'275, 916'290'732},
}};

Nanoseconds elapsed = 0;

const Schedule& schedule() { return schedules[static_cast<std::size_t>(variants().pace)]; }

Nanoseconds origin(clockid_t clock) {
    const bool is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    return is_date ? schedule().date : schedule().uptime;
}

timespec now(clockid_t clock) {
    timespec time{};
    if (!held()) {
        static const auto real = SHIM_HIDDEN(clock_gettime);
        real(clock, &time);
        return time;
    }
    const Nanoseconds reading = origin(clock) + (elapsed += schedule().per_reading);
    return {static_cast<time_t>(reading / second), static_cast<long>(reading % second)};
}

Nanoseconds length_of(const timespec& time) { return time.tv_sec * second + time.tv_nsec; }

int pass(Nanoseconds time) {
    elapsed += std::max<Nanoseconds>(time, 0);
    return sched_yield();
}

} // namespace

void settle_clock(std::int64_t tick) { elapsed = tick * schedule().per_tick; }

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
SHIM_EXPORT int clock_gettime(clockid_t clock, timespec* time) noexcept {
    *time = now(clock);
    return 0;
}

SHIM_EXPORT int timespec_get(timespec* time, int base) noexcept {
    *time = now(CLOCK_REALTIME);
    return base;
}

SHIM_EXPORT int gettimeofday(timeval* time, void* /*zone*/) noexcept {
    const timespec date = now(CLOCK_REALTIME);
    *time = {date.tv_sec, static_cast<suseconds_t>(date.tv_nsec / microsecond)};
    return 0;
}

SHIM_EXPORT time_t time(time_t* copy) noexcept {
    const time_t date = now(CLOCK_REALTIME).tv_sec;
    return copy != nullptr ? *copy = date : date;
}

SHIM_EXPORT clock_t clock() noexcept {
    return static_cast<clock_t>(length_of(now(CLOCK_PROCESS_CPUTIME_ID)) / microsecond);
}

SHIM_EXPORT int nanosleep(const timespec* time, timespec* left) {
    return held() ? pass(length_of(*time)) : SHIM_HIDDEN(nanosleep)(time, left);
}

SHIM_EXPORT int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
    if (!held()) return SHIM_HIDDEN(clock_nanosleep)(clock, flags, time, left);
    return pass(length_of(*time) - (flags == TIMER_ABSTIME ? origin(clock) + elapsed : 0));
}

SHIM_EXPORT int usleep(useconds_t time) {
    return held() ? pass(time * microsecond) : SHIM_HIDDEN(usleep)(time);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

} // namespace tickreel::shim
