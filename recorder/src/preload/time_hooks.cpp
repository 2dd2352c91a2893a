// Clocks, sleeps and timers, of SDL and of libc. std::chrono is built on libc's.

#include "preload/host.hpp"
#include <ctime>
#include <sys/select.h>
#include <sys/time.h>
#include <unistd.h>

using namespace tickreel::preload;
using namespace std::chrono_literals;
using std::chrono::microseconds;
using std::chrono::milliseconds;
using std::chrono::seconds;

namespace {

Nanos read_clock(clockid_t clock) { return host->clock.origin_of(clock) + host->clock.read(); }

tm* local_time(const time_t* time, tm* result) {
    const auto offset = host->outside("clock.utc_offset", std::int32_t{0}, [] {
        const time_t now = std::time(nullptr);
        tm local{};
        return localtime_r(&now, &local)->tm_gmtoff;
    });
    const time_t shifted = *time + offset;
    if (gmtime_r(&shifted, result) == nullptr) return nullptr;
    result->tm_gmtoff = offset;
    return result;
}

int sleep_for(Nanos length) {
    host->clock.sleep(length);
    return 0;
}

} // namespace

extern "C" {

Uint32 SDL_GetTicks() {
    HOOK(SDL_GetTicks, );
    return static_cast<Uint32>(host->clock.read() / 1ms);
}

Uint64 SDL_GetTicks64() {
    HOOK(SDL_GetTicks64, );
    return host->clock.read() / 1ms;
}

Uint64 SDL_GetPerformanceCounter() { // On Linux it counts nanoseconds.
    HOOK(SDL_GetPerformanceCounter, );
    return read_clock(CLOCK_MONOTONIC).count();
}

void SDL_Delay(Uint32 length) {
    HOOK(SDL_Delay, length);
    sleep_for(milliseconds(length));
}

SDL_TimerID SDL_AddTimer(Uint32 interval, SDL_TimerCallback callback, void* data) {
    GAMEPLAY_HOOK(SDL_AddTimer, interval, callback, data);
    const auto next = std::make_shared<Uint32>(interval);
    return host->clock.set_alarm(milliseconds(interval),
                                 [=] { return milliseconds(*next = call_game(callback, *next, data)); });
}

SDL_bool SDL_RemoveTimer(SDL_TimerID id) {
    GAMEPLAY_HOOK(SDL_RemoveTimer, id);
    return host->clock.cancel(id) ? SDL_TRUE : SDL_FALSE;
}

int clock_gettime(clockid_t clock, timespec* time) noexcept {
    HOOK(clock_gettime, clock, time);
    *time = timespec_of(read_clock(clock));
    return 0;
}

int timespec_get(timespec* time, int base) noexcept {
    HOOK(timespec_get, time, base);
    *time = timespec_of(read_clock(CLOCK_REALTIME));
    return base;
}

int gettimeofday(timeval* time, void* zone) noexcept {
    HOOK(gettimeofday, time, zone);
    const Nanos now = read_clock(CLOCK_REALTIME);
    *time = {now / 1s, now % 1s / 1us};
    if (zone != nullptr) *static_cast<struct timezone*>(zone) = {};
    return 0;
}

time_t time(time_t* result) noexcept {
    HOOK(time, result);
    const time_t now = read_clock(CLOCK_REALTIME) / 1s;
    if (result != nullptr) *result = now;
    return now;
}

clock_t clock() noexcept {
    HOOK(clock, );
    return host->clock.read() / 1us;
}

tm* localtime_r(const time_t* time, tm* result) noexcept {
    HOOK(localtime_r, time, result);
    return local_time(time, result);
}

tm* localtime(const time_t* time) noexcept {
    HOOK(localtime, time);
    static tm result;
    return local_time(time, &result);
}

int nanosleep(const timespec* length, timespec* left) {
    HOOK(nanosleep, length, left);
    return sleep_for(length_of(*length));
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* time, timespec* left) {
    HOOK(clock_nanosleep, clock, flags, time, left);
    return sleep_for(length_of(*time) - ((flags & TIMER_ABSTIME) != 0 ? read_clock(clock) : 0ns));
}

int usleep(useconds_t length) {
    HOOK(usleep, length);
    return sleep_for(microseconds(length));
}

unsigned sleep(unsigned length) {
    HOOK(sleep, length);
    return sleep_for(seconds(length));
}

int select(int count, fd_set* to_read, fd_set* to_write, fd_set* failed, timeval* limit) {
    const bool only_sleeps = count == 0 && limit != nullptr && this_thread.is_game_thread;
    HOOK_IF(only_sleeps && CALLER_IS_GAME, select, count, to_read, to_write, failed, limit);
    const timeval length = std::exchange(*limit, {});
    return sleep_for(seconds(length.tv_sec) + microseconds(length.tv_usec));
}

} // extern "C"
