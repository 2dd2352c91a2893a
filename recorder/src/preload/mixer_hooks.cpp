// SDL_mixer: the model answers, and a person hears the real thing.

#include "preload/host.hpp"
#include "preload/mixer.hpp"

using namespace tickreel::preload;
using std::chrono::milliseconds;

namespace {

bool playing(const Voice& voice) { return voice.sound() != nullptr; }

void stop_if(Voice& voice, bool condition) {
    if (condition) voice.stop();
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
/// The model answers alone.
#define STATUS_HOOK(Result, name, parameters, arguments, ...)                                                \
    Result name parameters {                                                                                 \
        HOOK(name, UNPACK arguments);                                                                        \
        return static_cast<Result>(__VA_ARGS__);                                                             \
    }
/// The model answers, and a person hears the real call.
#define SOUND_HOOK(Result, name, parameters, arguments, ...)                                                 \
    STATUS_HOOK(Result, name, parameters, arguments, (audible() ? void(name arguments) : void()), __VA_ARGS__)
/// The real call goes to the channel that the model chose.
#define PLAY_HOOK(name, parameters, arguments, fade_in, limit)                                               \
    int name(int channel, Chunk* chunk, int loops UNPACK parameters) {                                       \
        HOOK(name, channel, chunk, loops UNPACK arguments);                                                  \
        channel = play_chunk(channel, chunk, loops, fade_in, limit);                                         \
        if (channel >= 0 && audible()) name(channel, chunk, loops UNPACK arguments);                         \
        return channel;                                                                                      \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
STATUS_HOOK(void, Mix_CloseAudio, (), (), on_channels(-1, &Voice::stop), mixer().music.stop(), Mix_CloseAudio())

PLAY_HOOK(Mix_PlayChannel, (), (), 0, -1)
PLAY_HOOK(Mix_PlayChannelTimed, (, int limit), (, limit), 0, limit)
PLAY_HOOK(Mix_FadeInChannel, (, int fade), (, fade), fade, -1)
PLAY_HOOK(Mix_FadeInChannelTimed, (, int fade, int limit), (, fade, limit), fade, limit)
SOUND_HOOK(int, Mix_HaltChannel, (int which), (which), on_channels(which, &Voice::stop), 0)
SOUND_HOOK(int, Mix_HaltGroup, (int group), (group), on_channels(-1, [&](Voice& v) { stop_if(v, v.group == group); }), 0)
SOUND_HOOK(void, Mix_Pause, (int which), (which), on_channels(which, &Voice::pause))
SOUND_HOOK(void, Mix_Resume, (int which), (which), on_channels(which, &Voice::resume))
SOUND_HOOK(int, Mix_ExpireChannel, (int which, int limit), (which, limit),
           on_channels(which, [&](Voice& v) { if (limit > 0) v.limit(milliseconds(limit)); }))
SOUND_HOOK(int, Mix_FadeOutChannel, (int which, int fade), (which, fade),
           each_channel(which, [&](Voice& v) { return v.fade_out(milliseconds(fade)); }))
SOUND_HOOK(int, Mix_FadeOutGroup, (int group, int fade), (group, fade),
           each_channel(-1, [&](Voice& v) { return v.group == group && v.fade_out(milliseconds(fade)); }))
STATUS_HOOK(int, Mix_GroupChannel, (int which, int group), (which, group),
            on_channels(which, [&](Voice& v) { v.group = group; }), Mix_GroupChannel(which, group))
STATUS_HOOK(int, Mix_GroupChannels, (int from, int to, int group), (from, to, group),
            [&] { for (int i = from; i <= to; ++i) on_channels(i, [&](Voice& v) { v.group = group; }); }(),
            Mix_GroupChannels(from, to, group))
STATUS_HOOK(int, Mix_ReserveChannels, (int count), (count), mixer().reserved = Mix_ReserveChannels(count))
STATUS_HOOK(void, Mix_FreeChunk, (Chunk* chunk), (chunk),
            on_channels(-1, [&](Voice& v) { stop_if(v, v.sound() == chunk); }), Mix_FreeChunk(chunk))
STATUS_HOOK(int, Mix_GroupAvailable, (int group), (group), free_channel(0, group))
STATUS_HOOK(int, Mix_Playing, (int which), (which), host->clock.read(), each_channel(which, &playing))
STATUS_HOOK(int, Mix_Paused, (int which), (which), each_channel(which, std::mem_fn(&Voice::paused)))
STATUS_HOOK(int, Mix_FadingChannel, (int which), (which),
            which >= 0 && each_channel(which, &playing) != 0 ? mixer().channels[which].fade() : Voice::Fade::none)
STATUS_HOOK(void, Mix_ChannelFinished, (void (*call)(int)), (call), mixer().channel_finished = call)

SOUND_HOOK(int, Mix_PlayMusic, (Music* music, int loops), (music, loops), play_music(music, loops, 0, 0))
SOUND_HOOK(int, Mix_FadeInMusic, (Music* music, int loops, int fade), (music, loops, fade), play_music(music, loops, fade, 0))
SOUND_HOOK(int, Mix_FadeInMusicPos, (Music* music, int loops, int fade, double from), (music, loops, fade, from),
           play_music(music, loops, fade, from))
SOUND_HOOK(int, Mix_HaltMusic, (), (), mixer().music.stop(), 0)
SOUND_HOOK(int, Mix_FadeOutMusic, (int fade), (fade), mixer().music.fade_out(milliseconds(fade)))
SOUND_HOOK(void, Mix_PauseMusic, (), (), mixer().music.pause())
SOUND_HOOK(void, Mix_ResumeMusic, (), (), mixer().music.resume())
SOUND_HOOK(int, Mix_SetMusicPosition, (double from), (from), playing(mixer().music) ? 0 : -1)
STATUS_HOOK(void, Mix_FreeMusic, (Music* music), (music), free_music(music), Mix_FreeMusic(music))
STATUS_HOOK(int, Mix_PlayingMusic, (), (), host->clock.read(), playing(mixer().music))
STATUS_HOOK(int, Mix_PausedMusic, (), (), mixer().music.paused())
STATUS_HOOK(int, Mix_FadingMusic, (), (), host->clock.read(), mixer().music.fade())
STATUS_HOOK(void, Mix_HookMusicFinished, (void (*call)()), (call), mixer().music_finished = call)
// clang-format on

} // extern "C"
