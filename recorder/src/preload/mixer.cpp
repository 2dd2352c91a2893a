#include "preload/mixer.hpp"
#include "preload/host.hpp"
#include <cmath>

namespace tickreel::preload {
namespace {

using std::chrono::milliseconds;

/// SDL_mixer lets music fade out before it starts or frees any.
void await_fade() {
    const Voice& music = mixer().music;
    if (music.fade() == Voice::Fade::out && !music.paused())
        host->clock.sleep(music.left().value_or(Nanos(0)));
}

} // namespace

Mixer& mixer() {
    static auto* const the = new Mixer;
    return *the;
}

bool audible() { return !host->recording.headless(); }

int each_channel(int which, const std::function<bool(Voice&)>& visit) {
    std::deque<Voice>& channels = mixer().channels;
    const int count = Mix_QuerySpec(nullptr, nullptr, nullptr) != 0 ? Mix_AllocateChannels(-1) : 0;
    for (int index = static_cast<int>(channels.size()); index < count; ++index)
        channels.emplace_back().on_end = [index] {
            if (mixer().channel_finished != nullptr) call_game(mixer().channel_finished, index);
        };
    int counted = 0;
    for (int index = 0; index < count; ++index)
        if (which == -1 || which == index) counted += visit(channels[index]) ? 1 : 0;
    return counted;
}

int on_channels(int which, const std::function<void(Voice&)>& act) {
    return each_channel(which, [&](Voice& voice) {
        act(voice);
        return true;
    });
}

int free_channel(int first, int group) {
    const int count = on_channels(-1, [](Voice&) {});
    for (int index = first; index < count; ++index)
        if (const Voice& voice = mixer().channels[index];
            voice.sound() == nullptr && (group == -1 || voice.group == group))
            return index;
    return -1;
}

int play_chunk(int channel, const Chunk* chunk, int loops, int fade_in, int limit) {
    int rate = 0, channels = 0;
    Uint16 format = 0;
    if (chunk == nullptr || Mix_QuerySpec(&rate, &format, &channels) == 0)
        return SDL_SetError("No sound to play");
    if (channel == -1) channel = free_channel(mixer().reserved, -1);
    if (channel < 0) return SDL_SetError("No free channels available");
    const Nanos once(std::int64_t{chunk->size} / (channels * SDL_AUDIO_BITSIZE(format) / 8) * 1'000'000'000 /
                     rate);
    const auto play = [&](Voice& voice) {
        voice.stop();
        voice.play(chunk, loops < 0 ? std::nullopt : std::optional(once * (loops + 1LL)),
                   milliseconds(fade_in));
        if (limit > 0) voice.limit(milliseconds(limit));
    };
    return on_channels(channel, play) != 0 ? channel : -1;
}

int play_music(Music* music, int loops, int fade_in, double from) {
    if (music == nullptr) return SDL_SetError("No music to play");
    await_fade();
    const auto duration = REAL(Mix_MusicDuration); // It came with SDL_mixer 2.6.
    const double once = loops >= 0 && duration != nullptr ? duration(music) : 0;
    const milliseconds length(std::llround((once * std::max(loops, 1) - from) * 1000));
    mixer().music.play(music, once > 0 ? std::optional<Nanos>(length) : std::nullopt, milliseconds(fade_in));
    return 0;
}

/// This ends it without a call to the game.
void free_music(const Music* music) {
    if (music == nullptr || mixer().music.sound() != music) return;
    await_fade();
    mixer().music.play(nullptr, {}, {});
}

} // namespace tickreel::preload
