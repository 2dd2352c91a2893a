// Semaphores, conditions, timed locks and futexes, on the game's thread. The others keep the real clock.

#include "preload/host.hpp"
#include "preload/wait.hpp"
#include <cstdarg>
#include <linux/futex.h>
#include <pthread.h>
#include <semaphore.h>
#include <sys/syscall.h>
#include <threads.h>
#include <unistd.h>

using namespace tickreel::preload;
using namespace std::chrono_literals;

namespace {

using Deadline = std::optional<Nanos>;
using Block = std::function<int(const timespec*)>;

int error_of(long result) { return result == 0 ? 0 : errno; }

int with_errno(int error) {
    if (error == 0) return 0;
    errno = error;
    return -1;
}

/// `take` is one of the pthread functions that are told their clock.
template <class Lock, class Take> int take_lock(Lock* lock, Deadline deadline, Take take) {
    return Wait{lock, deadline, [=](const timespec* end) { return take(lock, CLOCK_MONOTONIC, end); }}.run();
}

int join(pthread_t thread, void** result, Deadline deadline) {
    return Wait{
        nullptr, deadline,
        [=](const timespec* end) { return pthread_clockjoin_np(thread, result, CLOCK_MONOTONIC, end); }}
        .run();
}

int take_semaphore(sem_t* semaphore, Deadline deadline) {
    const auto block = [=](const timespec* end) {
        return error_of(end != nullptr ? sem_clockwait(semaphore, CLOCK_MONOTONIC, end)
                                       : sem_wait(semaphore));
    };
    return with_errno(Wait{semaphore, deadline, block}.run());
}

/// The condition that the game's thread waits for, until someone signals it. While timers ring the thread is
/// not in the real wait, which would miss that.
std::atomic<const void*> awaited = nullptr;

void note_signal(const void* condition) {
    if (awaited == condition) awaited.compare_exchange_strong(condition, nullptr);
}

template <class Mutex, class Change>
int await_signal(const void* condition, Deadline deadline, const Block& block, Mutex* mutex, Change unlock,
                 Change lock) {
    const void* const outer = awaited.exchange(condition);
    const int result = Wait{
        condition, deadline, [&](const timespec* end) { return awaited == condition ? block(end) : 0; },
        [&](Nanos length) {
            unlock(mutex);
            Wait::pass_time(length);
            lock(mutex);
        }}.run();
    awaited = outer;
    return result;
}

int await_condition(pthread_cond_t* condition, pthread_mutex_t* mutex, Deadline deadline) {
    const auto block = [=](const timespec* end) {
        return end != nullptr ? pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, end)
                              : pthread_cond_wait(condition, mutex);
    };
    return await_signal(condition, deadline, block, mutex, pthread_mutex_unlock, pthread_mutex_lock);
}

/// glibc has no call that tells what `pthread_condattr_setclock` chose.
clockid_t clock_of(const pthread_cond_t* condition) {
    return (__atomic_load_n(&condition->__data.__wrefs, __ATOMIC_RELAXED) & 2) != 0 ? CLOCK_MONOTONIC
                                                                                    : CLOCK_REALTIME;
}

int c11_result(int error) {
    return error == 0 ? thrd_success : error == ETIMEDOUT ? thrd_timedout : thrd_error;
}

// SDL counts in milliseconds from now, and has results of its own.

Deadline deadline_in(Uint32 limit) {
    if (limit == SDL_MUTEX_MAXWAIT) return {};
    return host->clock.now() + std::chrono::milliseconds(limit);
}

Uint32 limit_until(const timespec* end) {
    if (end == nullptr) return SDL_MUTEX_MAXWAIT;
    const Nanos left = length_of(*end) - std::chrono::steady_clock::now().time_since_epoch();
    return static_cast<Uint32>(std::chrono::ceil<std::chrono::milliseconds>(std::max(left, 0ns)).count());
}

int from_sdl(int result) { return result == SDL_MUTEX_TIMEDOUT ? ETIMEDOUT : result; }
int to_sdl(int result) { return result == ETIMEDOUT ? SDL_MUTEX_TIMEDOUT : result; }

int take_semaphore(SDL_sem* semaphore, Uint32 limit) {
    const auto block = [=](const timespec* end) {
        return from_sdl(SDL_SemWaitTimeout(semaphore, limit_until(end)));
    };
    return to_sdl(Wait{semaphore, deadline_in(limit), block}.run());
}

int await_condition(SDL_cond* condition, SDL_mutex* mutex, Uint32 limit) {
    const auto block = [=](const timespec* end) {
        return from_sdl(end != nullptr ? SDL_CondWaitTimeout(condition, mutex, limit_until(end))
                                       : SDL_CondWait(condition, mutex));
    };
    // By name, as this library may take no address of SDL's.
    using Change = int (*)(SDL_mutex*);
    const Change unlock = [](SDL_mutex* held) { return SDL_UnlockMutex(held); };
    const Change lock = [](SDL_mutex* free) { return SDL_LockMutex(free); };
    return to_sdl(await_signal(condition, deadline_in(limit), block, mutex, unlock, lock));
}

/// Not by `REAL`, whose static waits on a futex if two threads come to it at once.
template <class... Arguments> long real_syscall(long number, Arguments... arguments) {
    constinit static std::atomic<void*> real = nullptr;
    if (real == nullptr) real = next_symbol("syscall");
    return reinterpret_cast<decltype(&syscall)>(real.load())(number, arguments...);
}

/// `std::future`, `std::counting_semaphore` and atomics wait so.
int await_futex(void* word, int operation, long value, const timespec* time, long mask) {
    const auto block = [=](const timespec* end) {
        return error_of(real_syscall(
            SYS_futex, word, FUTEX_WAIT_BITSET | (operation & FUTEX_PRIVATE_FLAG), value, end, nullptr,
            (operation & FUTEX_CMD_MASK) == FUTEX_WAIT ? long{FUTEX_BITSET_MATCH_ANY} : mask));
    };
    const clockid_t clock = (operation & FUTEX_CLOCK_REALTIME) != 0 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    return with_errno(Wait{word, deadline_of(clock, time), block}.run());
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define WAIT_HOOK(name, signature, arguments, wait)                                                          \
    int name signature {                                                                                     \
        HOOK(name, UNPACK arguments);                                                                        \
        return wait;                                                                                         \
    }

#define LOCK_HOOKS(Lock, timed, clocked)                                                                     \
    WAIT_HOOK(timed, (Lock * lock, const timespec* time) noexcept, (lock, time),                             \
              take_lock(lock, deadline_of(CLOCK_REALTIME, time), clocked))                                   \
    WAIT_HOOK(clocked, (Lock * lock, clockid_t clock, const timespec* time) noexcept, (lock, clock, time),   \
              take_lock(lock, deadline_of(clock, time), clocked))

#define SIGNAL_HOOK(name, signature)                                                                         \
    int name signature {                                                                                     \
        note_signal(condition);                                                                              \
        return REAL(name)(condition);                                                                        \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
LOCK_HOOKS(pthread_mutex_t, pthread_mutex_timedlock, pthread_mutex_clocklock)
LOCK_HOOKS(pthread_rwlock_t, pthread_rwlock_timedrdlock, pthread_rwlock_clockrdlock)
LOCK_HOOKS(pthread_rwlock_t, pthread_rwlock_timedwrlock, pthread_rwlock_clockwrlock)
WAIT_HOOK(mtx_timedlock, (mtx_t* lock, const timespec* time), (lock, time),
          c11_result(take_lock(reinterpret_cast<pthread_mutex_t*>(lock), deadline_of(CLOCK_REALTIME, time),
                               pthread_mutex_clocklock)))
WAIT_HOOK(pthread_timedjoin_np, (pthread_t thread, void** result, const timespec* time), (thread, result, time),
          join(thread, result, deadline_of(CLOCK_REALTIME, time)))
WAIT_HOOK(pthread_clockjoin_np, (pthread_t thread, void** result, clockid_t clock, const timespec* time),
          (thread, result, clock, time), join(thread, result, deadline_of(clock, time)))

WAIT_HOOK(sem_wait, (sem_t* semaphore), (semaphore), take_semaphore(semaphore, std::nullopt))
WAIT_HOOK(sem_timedwait, (sem_t* semaphore, const timespec* time), (semaphore, time),
          take_semaphore(semaphore, deadline_of(CLOCK_REALTIME, time)))
WAIT_HOOK(sem_clockwait, (sem_t* semaphore, clockid_t clock, const timespec* time), (semaphore, clock, time),
          take_semaphore(semaphore, deadline_of(clock, time)))
WAIT_HOOK(SDL_SemWait, (SDL_sem* semaphore), (semaphore), take_semaphore(semaphore, SDL_MUTEX_MAXWAIT))
WAIT_HOOK(SDL_SemWaitTimeout, (SDL_sem* semaphore, Uint32 limit), (semaphore, limit), take_semaphore(semaphore, limit))

WAIT_HOOK(pthread_cond_wait, (pthread_cond_t* condition, pthread_mutex_t* mutex), (condition, mutex),
          await_condition(condition, mutex, std::nullopt))
WAIT_HOOK(pthread_cond_timedwait, (pthread_cond_t* condition, pthread_mutex_t* mutex, const timespec* time),
          (condition, mutex, time), await_condition(condition, mutex, deadline_of(clock_of(condition), time)))
WAIT_HOOK(pthread_cond_clockwait, (pthread_cond_t* condition, pthread_mutex_t* mutex, clockid_t clock, const timespec* time),
          (condition, mutex, clock, time), await_condition(condition, mutex, deadline_of(clock, time)))
WAIT_HOOK(cnd_wait, (cnd_t* condition, mtx_t* mutex), (condition, mutex),
          c11_result(await_condition(reinterpret_cast<pthread_cond_t*>(condition),
                                     reinterpret_cast<pthread_mutex_t*>(mutex), std::nullopt)))
WAIT_HOOK(cnd_timedwait, (cnd_t* condition, mtx_t* mutex, const timespec* time), (condition, mutex, time),
          c11_result(await_condition(reinterpret_cast<pthread_cond_t*>(condition),
                                     reinterpret_cast<pthread_mutex_t*>(mutex), deadline_of(CLOCK_REALTIME, time))))
WAIT_HOOK(SDL_CondWait, (SDL_cond* condition, SDL_mutex* mutex), (condition, mutex),
          await_condition(condition, mutex, SDL_MUTEX_MAXWAIT))
WAIT_HOOK(SDL_CondWaitTimeout, (SDL_cond* condition, SDL_mutex* mutex, Uint32 limit), (condition, mutex, limit),
          await_condition(condition, mutex, limit))

SIGNAL_HOOK(pthread_cond_signal, (pthread_cond_t* condition) noexcept)
SIGNAL_HOOK(pthread_cond_broadcast, (pthread_cond_t* condition) noexcept)
SIGNAL_HOOK(cnd_signal, (cnd_t* condition))
SIGNAL_HOOK(cnd_broadcast, (cnd_t* condition))
SIGNAL_HOOK(SDL_CondSignal, (SDL_cond* condition))
SIGNAL_HOOK(SDL_CondBroadcast, (SDL_cond* condition))
// clang-format on

/// Like libc's, it takes six arguments however many it was given.
[[gnu::no_sanitize_address]] long syscall(long number, ...) noexcept {
    va_list rest;
    va_start(rest, number);
    void* const word = va_arg(rest, void*);
    const long operation = va_arg(rest, long), value = va_arg(rest, long);
    const timespec* const time = va_arg(rest, const timespec*);
    const long other = va_arg(rest, long), mask = va_arg(rest, long);
    va_end(rest);
    // FUTEX_WAIT's time is a length, which means the same by any clock.
    const int command = static_cast<int>(operation) & FUTEX_CMD_MASK;
    const bool waits =
        number == SYS_futex && (command == FUTEX_WAIT_BITSET || (command == FUTEX_WAIT && time == nullptr));
    if (!waits || !hooks_are_on() || !this_thread.is_game_thread || !CALLER_IS_GAME)
        return real_syscall(number, word, operation, value, time, other, mask);
    const InHook in_hook;
    return await_futex(word, static_cast<int>(operation), value, time, mask);
}

} // extern "C"
