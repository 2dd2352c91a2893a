#include "hunt/planner.hpp"
#include <algorithm>
#include <tickreel/recorder/claim.hpp>
#include <utility>

namespace tickreel::hunt {

Planner::Planner(const Territory& territory)
    : territory_(territory), next_header_(territory.header), last_tick_(territory.ticks),
      dice_(territory.header.seed ^ 0xE8B107E), charted_{territory.header.seed} {
    for (const Play& start : territory.starts) {
        last_tick_ = std::max(last_tick_, start.ticks + territory.ticks);
        charted_.push_back(start.header.seed);
        // Beside its controls, a game that keeps its loop records such things as the time and its files.
        controls_.learn(start, start.header.way_in != way_stepped);
    }
}

Header Planner::fresh_header() {
    Header header = next_header_;
    next_header_.seed += territory_.seed_step;
    return header;
}

Plan Planner::plan(std::uint64_t most_runs, bool may_fork) {
    constexpr std::uint64_t tails = 8;
    constexpr TickNumber survey_ticks = 600;
    const std::uint64_t number = plans_++, count = std::min(most_runs, may_fork ? tails : 1);
    Plan plan;
    if (number >= 1 && number <= territory_.starts.size()) {
        plan.sortie.tails.push_back(territory_.starts[number - 1]);
        plan.is_start = true;
    } else if (number % (surveyed_ < survey_ticks ? 4 : 128) == 0) {
        // A game may end before the bot has shown its controls, or read some only later on.
        const TickNumber ticks = number == 0 ? survey_ticks : survey_ticks + dice_.any_size(territory_.ticks);
        plan.sortie.tails.push_back({fresh_header(), std::min(ticks, territory_.ticks)});
        plan.sortie.by_bot = true;
    } else if (!starts_.empty() && dice_.one_in(4)) {
        Spot spot = starts_[dice_.below(starts_.size())];
        if (dice_.one_in(2)) spot.tick = static_cast<TickNumber>(dice_.below(spot.tick + 1));
        plan = plays_from(spot, count);
    } else if (const Spot spot = controls_.empty() || dice_.one_in(6) ? Spot() : atlas_.pick(dice_);
               spot.route) {
        plan = plays_from(spot, count);
    } else {
        return fresh_plays(count);
    }

    constexpr std::uint64_t plans_before_second_seed = 256;
    const std::uint64_t seed = plan.sortie.tails.front().header.seed;
    if (std::ranges::count(charted_, seed) == 0 &&
        std::cmp_less_equal(charted_.size() - territory_.starts.size(),
                            std::bit_width(number / plans_before_second_seed)))
        charted_.push_back(seed);
    if (std::ranges::count(charted_, seed) != 0) plan.sortie.world = seed;
    return plan;
}

/// Mostly short, so that many seeds are tried. One is long, for faults that only take time.
Plan Planner::fresh_plays(std::uint64_t count) {
    constexpr TickNumber brief = 256;
    Plan plan;
    for (std::uint64_t i = 0; i < count; ++i) {
        const Play start{fresh_header()};
        const TickNumber ticks =
            i == 0 && dice_.one_in(2) ? territory_.ticks : std::min(dice_.any_size(brief), territory_.ticks);
        plan.sortie.tails.push_back(controls_.improvise(start, {}, start, ticks, dice_));
    }
    return plan;
}

Plan Planner::plays_from(const Spot& spot, std::uint64_t count) {
    constexpr TickNumber shortest = 16, longest = 255;
    const Play model = spot.route->play();
    // The spot itself may be a moment too late, as in mid-fall.
    const TickNumber back = dice_.one_in(4) ? dice_.any_size(longest) : 0;
    Plan plan{{model}, spot.route};
    Play& stem = plan.sortie.stem;
    stem.end_at(std::max<TickNumber>(std::min(spot.tick - back, last_tick_ - shortest), 0));

    const Options held = stem.held();
    // Getting there should not take most of the time.
    const TickNumber least = shortest +
                             std::min(stem.ticks / 2, 4 * longest) / static_cast<TickNumber>(count) +
                             (count == 1 ? longest : 0);
    for (std::uint64_t i = 0; i < count; ++i) {
        const TickNumber last = std::min(stem.ticks + least + dice_.any_size(longest), last_tick_);
        plan.sortie.tails.push_back(controls_.improvise(stem, held, model, last, dice_));
    }
    return plan;
}

void Planner::learn(const Plan& plan, const Play& tail, const Outcome& outcome) {
    if (plan.sortie.by_bot) {
        controls_.learn(tail, false);
        surveyed_ += tail.ticks + 1;
        next_header_.game = tail.header.game;
        next_header_.way_in = tail.header.way_in;
    }
    const TickNumber fork = plan.sortie.stem.ticks;
    const bool is_kept = plan.is_start || !outcome.sightings.empty();
    const auto route =
        is_kept ? std::make_shared<const Route>(fork > 0 ? plan.route : nullptr, fork, tail) : nullptr;
    if (plan.is_start) starts_.push_back({route, outcome.ticks});
    atlas_.add(outcome, route);
}

} // namespace tickreel::hunt
