// Threads, other programs and signals.

#include "preload/host.hpp"
#include "signals.hpp"
#include <csignal>
#include <pthread.h>

using namespace tickreel::preload;

namespace {

constexpr const char* threads_caveat =
    "the game starts threads of its own: if gameplay depends on them, its reels may not replay";

std::string confined(const char* command) {
    host->caveat("the game runs other programs, and what they do is not recorded");
    return host->files.confine(command);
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
    host->caveat(threads_caveat);
    return pthread_create(thread, attributes, run, data);
}

SDL_Thread* SDL_CreateThread(SDL_ThreadFunction run, const char* name, void* data) {
    HOOK(SDL_CreateThread, run, name, data);
    host->caveat(threads_caveat);
    return SDL_CreateThread(run, name, data);
}

int system(const char* command) {
    HOOK(system, command);
    return system(command != nullptr ? confined(command).c_str() : nullptr);
}

FILE* popen(const char* command, const char* mode) {
    HOOK(popen, command, mode);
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
