#pragma once

// SDL_mixer's status, from voices that run on the game's clock. The few declarations of its own that this
// needs are made here, so that building tickreel does not take SDL_mixer.

#include "preload/hook.hpp"
#include "preload/voice.hpp"
#include <SDL.h>

struct Chunk {
    int allocated;
    Uint8* samples;
    Uint32 size;
    Uint8 volume;
};
struct Music;

extern "C" {
int Mix_QuerySpec(int* rate, Uint16* format, int* channels);
int Mix_AllocateChannels(int count);
double Mix_MusicDuration(Music* music);
int Mix_OpenAudioDevice(int rate, Uint16 format, int channels, int size, const char* device, int changes);
}

namespace tickreel::preload {

struct Mixer {
    Mixer() {
        music.on_end = [this] {
            if (music_finished != nullptr) call_game(music_finished);
        };
    }

    std::deque<Voice> channels;
    Voice music;
    int reserved = 0;
    void (*channel_finished)(int) = nullptr;
    void (*music_finished)() = nullptr;
};

Mixer& mixer();
/// True if a person is there to hear the real calls.
bool audible();

/// Visits the channel, or each for -1, and counts those for which `visit` is true.
int each_channel(int which, const std::function<bool(Voice&)>& visit);
/// Counts them all.
int on_channels(int which, const std::function<void(Voice&)>& act);

/// These two return a channel, or -1. Times are in milliseconds.
int free_channel(int first, int group);
int play_chunk(int channel, const Chunk* chunk, int loops, int fade_in, int limit);

int play_music(Music* music, int loops, int fade_in, double from);
void free_music(const Music* music);

} // namespace tickreel::preload
