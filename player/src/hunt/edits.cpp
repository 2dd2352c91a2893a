#include "hunt/edits.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <optional>

namespace tickreel::hunt {
namespace {

Play tidied(Play play) {
    Options held;
    std::vector<Cue> kept;
    for (Cue& cue : play.cues) {
        if (const Assignment* change = cue.change()) {
            const auto [field, first] = held.try_emplace(change->name, change->value);
            if (!first && std::exchange(field->second, change->value) == change->value) continue;
        }
        kept.push_back(std::move(cue));
    }
    play.cues = std::move(kept);
    return play;
}

std::optional<double> number_of(const Cue& cue) {
    if (cue.change() == nullptr) return {};
    char* end = nullptr;
    const double number = std::strtod(cue.change()->value.c_str(), &end);
    return *end == '\0' && std::abs(number) < 1e15 ? std::optional(number) : std::nullopt;
}

std::size_t significant_digits(std::string text) {
    std::erase_if(text, [](char c) { return c == '.' || c == '-'; });
    const std::size_t first = text.find_first_not_of('0');
    return first == std::string::npos ? 0 : text.find_last_not_of('0') + 1 - first;
}

} // namespace

Play without_cues(const Play& play, std::size_t first, std::size_t count) {
    Play less = play;
    const auto begin = less.cues.begin() + static_cast<std::ptrdiff_t>(first);
    less.cues.erase(begin, begin + std::min(static_cast<std::ptrdiff_t>(count), less.cues.end() - begin));
    return tidied(std::move(less));
}

Play without_field(const Play& play, std::string_view name) {
    Play less = play;
    std::erase_if(less.cues,
                  [&](const Cue& cue) { return cue.change() != nullptr && cue.change()->name == name; });
    return less;
}

Play without_ticks(const Play& play, TickNumber first, TickNumber last, Inputs inputs) {
    const TickNumber count = last - first + 1;
    const std::span before = play.between(0, first - 1);
    Play less{play.header, play.ticks - count, {before.begin(), before.end()}};
    if (inputs == Inputs::carried) {
        // Of several changes to a field, only the last is left.
        const std::span merged = play.between(first, last + 1);
        std::map<std::string_view, const Cue*> latest;
        for (const Cue& cue : merged)
            if (const Assignment* change = cue.change()) latest[change->name] = &cue;
        for (const Cue& cue : play.between(first, last))
            if (cue.change() == nullptr || latest[cue.change()->name] == &cue)
                less.cues.push_back({first, cue.what});
    }
    for (const Cue& cue : play.between(last + 1, play.ticks))
        less.cues.push_back({cue.tick - count, cue.what});
    less.end_at(less.ticks);
    return tidied(std::move(less));
}

Play with_short_waits(const Play& play, TickNumber longest) {
    Play less = play;
    TickNumber old_tick = 0, new_tick = 0;
    const auto move_up = [&](TickNumber& tick) {
        new_tick += std::min(tick - old_tick, longest);
        old_tick = std::exchange(tick, new_tick);
    };
    for (Cue& cue : less.cues) move_up(cue.tick);
    move_up(less.ticks);
    return less;
}

Play with_round_value(const Play& play, std::size_t cue, int digits, const Play& original) {
    constexpr double largest_enumerator = 32;
    const std::optional<double> number = number_of(play.cues[cue]);
    if (!number || (*number == std::floor(*number) && std::abs(*number) <= largest_enumerator)) return play;
    const Assignment& change = *play.cues[cue].change();
    const double round = std::strtod(fmt::format("{:.{}g}", *number, digits).c_str(), nullptr);
    const std::string text = fmt::to_string(round);

    bool from_below = false, from_above = false;
    for (const Cue& other : original.cues) {
        const std::optional<double> value = other.change() != nullptr && other.change()->name == change.name
                                                ? number_of(other)
                                                : std::nullopt;
        from_below = from_below || (value && *value <= round);
        from_above = from_above || (value && *value >= round);
    }
    if (!from_below || !from_above || significant_digits(text) >= significant_digits(change.value))
        return play;
    Play rounder = play;
    rounder.cues[cue].what = Assignment{change.name, text};
    return tidied(std::move(rounder));
}

} // namespace tickreel::hunt
