// Randomness, and what else differs from one process or user to the next.

#include "preload/host.hpp"
#include <csignal>
#include <pwd.h>
#include <sched.h>
#include <sys/random.h>
#include <unistd.h>

using namespace tickreel::preload;

namespace {

/// glibc's own sequence, from a state that no library shares.
random_data* rand_state() {
    static std::array<char, 128> table alignas(std::int32_t);
    static random_data state;
    if (state.state == nullptr) initstate_r(1, table.data(), table.size(), &state);
    return &state;
}

std::int32_t next_rand() {
    std::int32_t number = 0;
    random_r(rand_state(), &number);
    return number;
}

std::uint32_t next_entropy() {
    using tickreel::detail::scramble;
    static std::uint64_t state = scramble(host->recording.request().header.seed);
    return static_cast<std::uint32_t>(scramble(state += 0x9E3779B97F4A7C15));
}

ssize_t fill_with_entropy(void* bytes, std::size_t size) {
    for (std::uint8_t& byte : std::span(static_cast<std::uint8_t*>(bytes), size))
        byte = static_cast<std::uint8_t>(next_entropy());
    return static_cast<ssize_t>(size);
}

pid_t real_pid(pid_t process) { return process == steady_pid ? REAL(getpid)() : process; }

char* user_name(const char* real) {
    static std::string& name = *new std::string(
        host->outside("user", std::string("player"), [&] { return real != nullptr ? real : "player"; }));
    return name.data();
}

bool names_the_user(std::string_view variable) { return variable == "USER" || variable == "LOGNAME"; }

} // namespace

extern "C" {

int rand() noexcept {
    HOOK(rand, );
    return next_rand();
}

long random() noexcept {
    HOOK(random, );
    return next_rand();
}

void srand(unsigned seed) noexcept {
    HOOK(srand, seed);
    srandom_r(seed, rand_state());
}

void srandom(unsigned seed) noexcept {
    HOOK(srandom, seed);
    srandom_r(seed, rand_state());
}

ssize_t getrandom(void* bytes, std::size_t size, unsigned flags) {
    HOOK(getrandom, bytes, size, flags);
    return fill_with_entropy(bytes, size);
}

int getentropy(void* bytes, std::size_t size) {
    HOOK(getentropy, bytes, size);
    fill_with_entropy(bytes, size);
    return 0;
}

#if __GLIBC_PREREQ(2, 36)
std::uint32_t arc4random() noexcept {
    HOOK(arc4random, );
    return next_entropy();
}

std::uint32_t arc4random_uniform(std::uint32_t bound) noexcept {
    HOOK(arc4random_uniform, bound);
    return static_cast<std::uint32_t>(std::uint64_t{next_entropy()} * bound >> 32);
}

void arc4random_buf(void* bytes, std::size_t size) noexcept {
    HOOK(arc4random_buf, bytes, size);
    fill_with_entropy(bytes, size);
}
#endif

/// std::random_device::_M_getval, which otherwise asks the processor.
unsigned _ZNSt13random_device9_M_getvalEv(void* device) {
    HOOK(_ZNSt13random_device9_M_getvalEv, device);
    return next_entropy();
}

pid_t getpid() noexcept {
    HOOK(getpid, );
    return steady_pid;
}

int kill(pid_t process, int signal) noexcept { return REAL(kill)(real_pid(process), signal); }

pid_t getpgid(pid_t process) noexcept { return REAL(getpgid)(real_pid(process)); }

int sched_getaffinity(pid_t process, std::size_t size, cpu_set_t* set) noexcept {
    return REAL(sched_getaffinity)(real_pid(process), size, set);
}

int sched_setaffinity(pid_t process, std::size_t size, const cpu_set_t* set) noexcept {
    return REAL(sched_setaffinity)(real_pid(process), size, set);
}

char* getenv(const char* name) noexcept {
    HOOK_IF(this_thread.is_game_thread && names_the_user(name) && CALLER_IS_GAME, getenv, name);
    return user_name(getenv(name));
}

char* getlogin() {
    HOOK(getlogin, );
    return user_name(getlogin());
}

passwd* getpwuid(uid_t user) {
    HOOK(getpwuid, user);
    passwd* entry = getpwuid(user);
    if (entry != nullptr && user == getuid()) entry->pw_name = entry->pw_gecos = user_name(entry->pw_name);
    return entry;
}

} // extern "C"
