#include "preload/voice.hpp"
#include "preload/host.hpp"

namespace tickreel::preload {

void Voice::end_after(std::optional<Nanos> length) {
    host->clock.cancel(std::exchange(alarm_, 0));
    left_ = length;
    since_ = host->clock.now();
    if (!length || paused_) return;
    alarm_ = host->clock.set_alarm(*length, [this] {
        stop();
        return Nanos(0);
    });
}

std::optional<Nanos> Voice::left() const {
    return left_ && !paused_ ? *left_ - (host->clock.now() - since_) : left_;
}

void Voice::play(const void* sound, std::optional<Nanos> length, Nanos fade_in) {
    sound_ = sound;
    paused_ = fading_out_ = false;
    faded_in_ = host->clock.now() + fade_in;
    end_after(length);
}

void Voice::limit(Nanos length) {
    if (sound_ != nullptr) end_after(std::min(length, left().value_or(length)));
}

bool Voice::fade_out(Nanos length) {
    if (sound_ == nullptr) return false;
    fading_out_ = true;
    limit(length);
    return true;
}

void Voice::pause() {
    const std::optional<Nanos> rest = left();
    paused_ = sound_ != nullptr;
    end_after(rest);
}

void Voice::resume() {
    if (std::exchange(paused_, false)) end_after(left_);
}

void Voice::stop() {
    if (std::exchange(sound_, nullptr) == nullptr) return;
    paused_ = false;
    end_after({});
    on_end();
}

Voice::Fade Voice::fade() const {
    if (sound_ == nullptr) return Fade::none;
    if (fading_out_) return Fade::out;
    return host->clock.now() < faded_in_ ? Fade::in : Fade::none;
}

} // namespace tickreel::preload
