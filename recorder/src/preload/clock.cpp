#include "preload/clock.hpp"
#include <algorithm>
#include <thread>

namespace tickreel::preload {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

Nanos Clock::origin_of(clockid_t clock) {
    if (clock != CLOCK_REALTIME && clock != CLOCK_REALTIME_COARSE && clock != CLOCK_TAI) return 1h;
    // For a script or the bot the date follows from the seed, as `srand(time(NULL))` then does.
    if (!date_)
        date_.emplace(recording_.attempt([&] {
            const std::uint64_t usual = 1'700'000'000 + recording_.request().header.seed % 400'000'000;
            return recording_.feed().outside("clock.date", static_cast<std::uint32_t>(usual),
                                             [&] { return std::time(nullptr) - now_ / 1s; });
        }));
    return *date_;
}

Nanos Clock::read() {
    // More reads than any frame has a use for are a busy wait.
    constexpr std::uint64_t usual_reads = 10000, reads_a_nudge = 100;
    ++reads_;
    if (reads_ > usual_reads && reads_ % reads_a_nudge == 0) advance_to(now_ + 1ms);
    return now_;
}

void Clock::sleep(Nanos length) {
    before_sleep_();
    if (length > 0ns)
        advance_to(now_ + length);
    else
        read();
}

void Clock::begin_tick() {
    const Seconds measured = std::chrono::steady_clock::now() - real_start_ - tick_start_;
    const Nanos end = tick_start_ + std::chrono::round<Nanos>(Seconds(recording_.dt(measured.count())));
    reads_ = 0;
    advance_to(std::max(now_, end));
    tick_start_ = now_;
    // A person who takes over from a replay goes on from its time.
    if (!recording_.feed().live()) real_start_ = std::chrono::steady_clock::now() - now_;
}

void Clock::move_to(Nanos time) {
    now_ = std::max(now_, time);
    if (recording_.feed().live() && !hurries) std::this_thread::sleep_until(real_start_ + now_);
}

void Clock::advance_to(Nanos time) {
    const auto due = [](const auto& alarm) { return alarm.second.due; };
    while (!ringing_ && !alarms_.empty()) {
        const auto first = std::ranges::min_element(alarms_, {}, due);
        if (due(*first) > time) break;
        const auto [id, alarm] = *first; // A copy, as it may cancel itself.
        move_to(alarm.due);
        ringing_ = true;
        const Nanos again = alarm.ring();
        ringing_ = false;
        if (const auto kept = alarms_.find(id); kept != alarms_.end() && again > 0ns)
            kept->second.due = now_ + again;
        else
            cancel(id);
    }
    move_to(time);
}

int Clock::set_alarm(Nanos delay, Alarm alarm) {
    alarms_[++last_id_] = {now_ + delay, std::move(alarm)};
    return last_id_;
}

bool Clock::cancel(int id) { return alarms_.erase(id) != 0; }

std::optional<Nanos> Clock::next_alarm() const {
    if (ringing_ || alarms_.empty()) return {};
    Nanos first = Nanos::max();
    for (const auto& [id, alarm] : alarms_) first = std::min(first, alarm.due);
    return std::max(first, now_ + 1ns);
}

} // namespace tickreel::preload
