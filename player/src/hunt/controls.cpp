#include "hunt/controls.hpp"
#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace tickreel::hunt {
namespace {

/// Makes up one tail.
class Hands {
public:
    Hands(std::span<const Control> controls, Options held, TickNumber first, TickNumber last, Dice& dice)
        : held_(std::move(held)), first_(first), last_(last), dice_(dice) {
        // A run that leaves some controls alone gets to places that another would always undo.
        const std::uint64_t sparseness = 1 + dice.below(3);
        for (const Control& control : controls)
            if (dice.one_in(sparseness)) used_.push_back(&control);
        if (used_.empty() && !controls.empty()) used_.push_back(&controls[dice.below(controls.size())]);
    }

    void let_go() {
        for (const auto& [name, value] : held_)
            if (value == "true") set(first_, name, "false");
    }

    /// One thing after another, as in a menu, a maze or a combination.
    void one_at_a_time() {
        const bool with_pauses = dice_.one_in(2);
        for (TickNumber tick = first_; tick <= last_ && !used_.empty();) {
            const Control& control = any_control();
            set(tick, control.name, control.is_button() ? "true" : control.any_value(dice_));
            tick += a_while();
            if (control.is_button()) set(tick, control.name, "false");
            if (with_pauses) tick += a_while();
        }
    }

    /// Each control is held and changed whatever the others do.
    void all_at_once() {
        for (const Control* control : used_) {
            const TickNumber down = dice_.any_size(4 * tempo_), up = dice_.any_size(4 * tempo_);
            for (TickNumber tick = first_ + within(up) - 1; tick <= last_;) {
                const bool press = control->is_button() && held_[control->name] != "true";
                set(tick, control->name,
                    !control->is_button() ? control->any_value(dice_)
                    : press               ? "true"
                                          : "false");
                tick += within(2 * (press ? down : up));
            }
        }
    }

    /// The model's cues after `source`, over and over, with a few slips.
    void imitate(const Play& model, TickNumber source, TickNumber period) {
        const std::span cues = model.between(source + 1, source + period);
        const std::uint64_t care = 2 * dice_.any_size(std::ssize(cues) + 1);
        for (TickNumber shift = first_ - 1 - source; source + shift < last_; shift += period) {
            for (const Cue& cue : cues) {
                if (cue.tick + shift > last_) break;
                if (dice_.one_in(care)) shift += dice_.any_size(8);
                if (!dice_.one_in(care)) cues_.push_back({cue.tick + shift, cue.what});
                if (!dice_.one_in(care) || used_.empty()) continue;
                const Control& control = any_control();
                cues_.push_back({cue.tick + shift, Assignment{control.name, control.any_value(dice_)}});
            }
        }
    }

    std::vector<Cue> finish() {
        std::erase_if(cues_, [&](const Cue& cue) { return cue.tick > last_; });
        std::ranges::stable_sort(cues_, {}, &Cue::tick);
        return std::move(cues_);
    }

private:
    const Control& any_control() { return *used_[dice_.below(used_.size())]; }
    TickNumber within(TickNumber most) { return 1 + static_cast<TickNumber>(dice_.below(most)); }
    TickNumber a_while() { return within(tempo_); }

    void set(TickNumber tick, const std::string& name, const std::string& value) {
        if (std::exchange(held_[name], value) != value) cues_.push_back({tick, Assignment{name, value}});
    }

    Options held_;
    TickNumber first_, last_;
    Dice& dice_;
    TickNumber tempo_ = dice_.any_size(dice_.one_in(8) ? 1024 : 63);
    std::vector<const Control*> used_;
    std::vector<Cue> cues_;
};

} // namespace

void Control::learn(const std::string& value) {
    constexpr std::size_t most = 256;
    char* end = nullptr;
    const double number = std::strtod(value.c_str(), &end);
    const bool numeric = !value.empty() && *end == '\0' && std::abs(number) < 0x1p53;
    if (values.empty()) range.emplace(number, number);
    if (!numeric) range.reset();
    if (range) range = {std::min(range->first, number), std::max(range->second, number)};
    whole = whole && number == std::floor(number);
    if (values.size() < most && std::ranges::count(values, value) == 0) values.push_back(value);
}

std::string Control::any_value(Dice& dice) const {
    constexpr std::size_t most_enumerators = 33;
    if (!range || values.size() <= most_enumerators) return values[dice.below(values.size())];
    const auto [least, most] = *range;
    // The ends and the middle are where a stick rests, and where bounds are overstepped.
    const std::uint64_t steps = dice.one_in(8) ? 2 : whole ? static_cast<std::uint64_t>(most - least) : 1024;
    const double value =
        least + (most - least) * static_cast<double>(dice.below(steps + 1)) / static_cast<double>(steps);
    return whole ? fmt::to_string(std::llround(value)) : fmt::format("{:.17f}", std::min(value, most));
}

void Controls::learn(const Play& play, bool buttons_only) {
    for (const Cue& cue : play.cues) {
        const Assignment* change = cue.change();
        if (change == nullptr || (buttons_only && change->value != "true")) continue;
        auto control = std::ranges::find(controls_, change->name, &Control::name);
        if (control == controls_.end()) control = controls_.insert(control, {change->name});
        control->learn(change->value);
    }
}

Play Controls::improvise(const Play& stem, const Options& held, const Play& model, TickNumber last,
                         Dice& dice) const {
    Hands hands(controls_, held, stem.ticks + 1, last, dice);
    const std::uint64_t manner = dice.below(8);
    if (manner == 0 && model.ticks > stem.ticks) { // Much as it went on before.
        hands.imitate(model, stem.ticks, model.ticks - stem.ticks);
    } else if (manner == 1 && stem.ticks > 0) { // More of what led here.
        const TickNumber period = dice.any_size(stem.ticks);
        hands.imitate(model, stem.ticks - period, period);
    } else {
        if (!dice.one_in(4)) hands.let_go();
        if (manner % 2 == 0)
            hands.one_at_a_time();
        else
            hands.all_at_once();
    }
    return {stem.header, last, hands.finish()};
}

} // namespace tickreel::hunt
