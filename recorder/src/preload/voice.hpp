#pragma once

#include "preload/clock.hpp"

namespace tickreel::preload {

/// A mixer channel or the music, by the game's clock. The real one ends when the sound device says so.
class Voice {
public:
    /// As SDL_mixer's Mix_Fading.
    enum class Fade { none, out, in };

    /// An empty length is for ever.
    void play(const void* sound, std::optional<Nanos> length, Nanos fade_in);
    /// Ends it after that time, unless it ends sooner.
    void limit(Nanos length);
    bool fade_out(Nanos length);
    void pause();
    void resume();
    void stop();

    /// Null if it is not playing. A paused voice is playing.
    [[nodiscard]] const void* sound() const { return sound_; }
    [[nodiscard]] bool paused() const { return paused_; }
    [[nodiscard]] Fade fade() const;
    [[nodiscard]] std::optional<Nanos> left() const;

    std::function<void()> on_end;
    int group = -1;

private:
    void end_after(std::optional<Nanos> length);

    const void* sound_ = nullptr;
    std::optional<Nanos> left_; ///< As of `since_`.
    Nanos since_{}, faded_in_{};
    int alarm_ = 0;
    bool paused_ = false, fading_out_ = false;
};

} // namespace tickreel::preload
