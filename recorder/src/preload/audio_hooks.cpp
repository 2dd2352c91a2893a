// A replay always has a sound device, so a game must have one when it is recorded.

#include "preload/host.hpp"
#include "preload/mixer.hpp"

using namespace tickreel::preload;

namespace {

void use_silent_device() { setenv("SDL_AUDIODRIVER", "dummy", 1); }

/// Calls `open` with the device's name and, if that fails, again on the silent driver.
template <class Open> bool open_or_fall_silent(const char* device, Open open) {
    if (open(audible() ? device : nullptr)) return true;
    use_silent_device();
    return SDL_AudioInit("dummy") == 0 && open(nullptr);
}

/// SDL runs it on a thread of its own.
void note_callback(const SDL_AudioSpec* wanted) {
    if (wanted != nullptr && wanted->callback != nullptr) host->has_company = true;
}

int start_subsystems(Uint32 flags) {
    if ((flags & SDL_INIT_AUDIO) == 0) return SDL_InitSubSystem(flags);
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) return SDL_InitSubSystem(flags & ~SDL_INIT_AUDIO);
    use_silent_device();
    return SDL_InitSubSystem(flags);
}

int open_mixer(int rate, Uint16 format, int channels, int size, const char* device) {
    const auto open = [&](const char* name) {
        return Mix_OpenAudioDevice(rate, format, channels, size, name, 0) == 0;
    };
    return open_or_fall_silent(device, open) ? 0 : -1;
}

} // namespace

// Each device gets the format that was asked for, so that a sound is as long on any of them.
extern "C" {

int SDL_Init(Uint32 flags) {
    HOOK(SDL_Init, flags);
    return start_subsystems(flags);
}

int SDL_InitSubSystem(Uint32 flags) {
    HOOK(SDL_InitSubSystem, flags);
    return start_subsystems(flags);
}

int SDL_OpenAudio(SDL_AudioSpec* wanted, SDL_AudioSpec* obtained) {
    HOOK(SDL_OpenAudio, wanted, obtained);
    note_callback(wanted);
    if (!open_or_fall_silent(nullptr, [&](const char*) { return SDL_OpenAudio(wanted, nullptr) == 0; }))
        return -1;
    if (obtained != nullptr) *obtained = *wanted;
    return 0;
}

SDL_AudioDeviceID SDL_OpenAudioDevice(const char* device, int captures, const SDL_AudioSpec* wanted,
                                      SDL_AudioSpec* obtained, int changes) {
    HOOK(SDL_OpenAudioDevice, device, captures, wanted, obtained, changes);
    note_callback(wanted);
    SDL_AudioDeviceID id = 0;
    open_or_fall_silent(device, [&](const char* name) {
        id = SDL_OpenAudioDevice(name, captures, wanted, obtained, 0);
        return id != 0;
    });
    return id;
}

int Mix_OpenAudio(int rate, Uint16 format, int channels, int size) {
    HOOK(Mix_OpenAudio, rate, format, channels, size);
    return open_mixer(rate, format, channels, size, nullptr);
}

int Mix_OpenAudioDevice(int rate, Uint16 format, int channels, int size, const char* device, int changes) {
    HOOK(Mix_OpenAudioDevice, rate, format, channels, size, device, changes);
    return open_mixer(rate, format, channels, size, device);
}

} // extern "C"
