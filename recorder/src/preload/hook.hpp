#pragma once

// What every hook starts with.

#include <string_view>
#include <sys/types.h>
#include <utility>

namespace tickreel::preload {

class Host;
/// Null in a process that is not being recorded.
extern Host* host;

struct ThreadState {
    bool is_game_thread = false;
    bool in_hook = false; ///< Then every hook passes its call on, so a hook may call anything by name.
};
[[gnu::tls_model("initial-exec")]] extern constinit thread_local ThreadState this_thread;

/// The function that a hook stands in for, or null.
void* next_symbol(const char* name);

/// False for SDL and the display and sound libraries under it, which keep the real clock, files and `rand`.
bool is_game_code(const void* address);
/// True in a library that came with the game, rather than with the system.
bool is_own_library(const void* address);
/// Whether the game or one of its libraries is linked to the function.
bool game_imports(std::string_view function);
/// Whether the program or one of its libraries has a `Session` or a stepped game.
bool serves_own_requests();

/// Games seed from their process id. This one is above the kernel's limit, so it is no other process's.
inline constexpr pid_t steady_pid = (1 << 22) + 1;

/// Ends the recording, because the game has called `function` on a second thread.
[[noreturn]] void refuse_thread(const char* function);

/// Sets `in_hook` for a scope.
class InHook {
public:
    explicit InHook(bool in_hook = true) : before_(std::exchange(this_thread.in_hook, in_hook)) {}
    ~InHook() { this_thread.in_hook = before_; }
    InHook(const InHook&) = delete;
    InHook& operator=(const InHook&) = delete;

private:
    bool before_;
};

/// Calls one of the game's callbacks, whose own calls are hooked again.
template <class Callback, class... Args> auto call_game(Callback callback, Args... args) {
    const InHook outside(false);
    return callback(args...);
}

inline bool hooks_are_on() { return host != nullptr && !this_thread.in_hook; }

} // namespace tickreel::preload

#define UNPACK(...) __VA_ARGS__

#define REAL(name)                                                                                           \
    [] {                                                                                                     \
        static void* const real = tickreel::preload::next_symbol(#name);                                     \
        return reinterpret_cast<decltype(&(name))>(real);                                                    \
    }()

/// Passes the call on unless the hooks are on and `condition` holds.
#define HOOK_IF(condition, name, ...)                                                                        \
    if (!tickreel::preload::hooks_are_on() || !(condition)) return REAL(name)(__VA_ARGS__);                  \
    const tickreel::preload::InHook in_hook

#define CALLER_IS_GAME tickreel::preload::is_game_code(__builtin_return_address(0))

/// For the game's code on the game's thread.
#define HOOK(name, ...)                                                                                      \
    HOOK_IF(tickreel::preload::this_thread.is_game_thread&& CALLER_IS_GAME, name, __VA_ARGS__)

/// For input and drawing, which a replay cannot follow on any other thread.
#define GAMEPLAY_HOOK(name, ...)                                                                             \
    HOOK_IF(true, name, __VA_ARGS__);                                                                        \
    if (!tickreel::preload::this_thread.is_game_thread) tickreel::preload::refuse_thread(#name)
