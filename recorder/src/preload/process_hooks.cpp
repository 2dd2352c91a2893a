// Threads, other programs and signals.

#include "preload/host.hpp"
#include "preload/resolved.hpp"
#include "signals.hpp"
#include <csignal>
#include <pthread.h>
#include <unistd.h>

using namespace tickreel::preload;

namespace {

void note_thread() {
    host->has_company = true;
    host->caveat("the game starts threads of its own: if gameplay depends on them, its reels may not replay");
}

void note_program() {
    if (!this_thread.is_game_thread) return;
    host->has_company = true;
    host->caveat("the game runs other programs, and what they do is not recorded");
}

std::string confined(const char* command) {
    note_program();
    return game_files->confine(command);
}

/// These two close the reel first. A game's own handler might ask a question, or never return.
bool stops_recording(int signal) {
    return (signal == SIGINT || signal == SIGTERM) &&
           host->recording.request().driver != tickreel::Request::Driver::nobody;
}

} // namespace

extern "C" {

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* data) noexcept {
    HOOK(pthread_create, thread, attributes, run, data);
    note_thread();
    return pthread_create(thread, attributes, run, data);
}

SDL_Thread* SDL_CreateThread(SDL_ThreadFunction run, const char* name, void* data) {
    HOOK(SDL_CreateThread, run, name, data);
    note_thread();
    return SDL_CreateThread(run, name, data);
}

pid_t fork() noexcept {
    if (hooks_are_on() && CALLER_IS_GAME) {
        const InHook in_hook;
        note_program();
    }
    return REAL(fork)(); // Outside the hook, as it runs the game's own fork handlers.
}

int system(const char* command) {
    PATH_HOOK(system, command);
    return system(command != nullptr ? confined(command).c_str() : nullptr);
}

FILE* popen(const char* command, const char* mode) {
    PATH_HOOK(popen, command, mode);
    return popen(confined(command).c_str(), mode);
}

sighandler_t signal(int number, sighandler_t handler) noexcept {
    HOOK_IF(stops_recording(number), signal, number, handler);
    signal(number, handler);
    tickreel::defer_stop_signals();
    return SIG_DFL;
}

int sigaction(int number, const struct sigaction* action, struct sigaction* before) noexcept {
    HOOK_IF(stops_recording(number), sigaction, number, action, before);
    const int result = sigaction(number, action, before);
    tickreel::defer_stop_signals();
    return result;
}

} // extern "C"
