#include "hunt/atlas.hpp"
#include <algorithm>

namespace tickreel::hunt {
namespace {

using detail::scramble;
using Sort = Sighting::Sort;

// Each fork pays for the atlas's size.
constexpr std::size_t most_marks = 100'000, most_charts = 8192;

bool much_sooner(TickNumber tick, TickNumber than) { return tick < than - than / 4; }

} // namespace

Route::Route(std::shared_ptr<const Route> parent, TickNumber fork, const Play& tail)
    : parent_(std::move(parent)), fork_(fork) {
    put_play(tail_, tail);
}

Play Route::play() const {
    ByteReader in(tail_);
    Play tail = read_play(in);
    if (!parent_) return tail;
    Play play = parent_->play();
    play.end_at(fork_);
    play.append(tail);
    return play;
}

std::uint64_t Atlas::Chart::cell(std::int64_t x, std::int64_t y) const {
    return scramble(static_cast<std::uint64_t>(x >> shift)) + static_cast<std::uint64_t>(y >> shift);
}

void Atlas::Chart::coarsen(std::size_t most) {
    while (marks.size() > most) {
        ++shift;
        by_cell.clear();
        for (Mark& mark : std::exchange(marks, {}))
            if (by_cell.emplace(cell(mark.x, mark.y), marks.size()).second) marks.push_back(std::move(mark));
    }
}

std::optional<std::uint64_t> Atlas::news(const Sighting& sighting) const {
    const auto found = charts_.find(sighting.chart);
    if (found == charts_.end()) return scramble(sighting.chart + Chart().cell(sighting.x, sighting.y));
    const Chart& chart = found->second;
    const std::uint64_t cell = chart.cell(sighting.x, sighting.y);
    const auto known = chart.by_cell.find(cell);
    if (known != chart.by_cell.end() && !much_sooner(sighting.tick, chart.marks[known->second].spot.tick))
        return {};
    return scramble(sighting.chart + cell);
}

bool Atlas::steady(std::uint64_t chart) const {
    constexpr std::size_t few = 32;
    const auto found = charts_.find(chart);
    return found != charts_.end() && found->second.shift == 0 && found->second.marks.size() <= few &&
           !restless_.contains(chart);
}

void Atlas::add(const Outcome& outcome, const std::shared_ptr<const Route>& route) {
    ++runs_;
    restless_.insert(outcome.restless.begin(), outcome.restless.end());
    for (const Sighting& sighting : outcome.sightings) add(sighting, route);
    if (size_ > most_marks || charts_.size() > most_charts) make_room();
}

void Atlas::add(const Sighting& sighting, const std::shared_ptr<const Route>& route) {
    Chart& chart = charts_.try_emplace(sighting.chart, Chart{sighting.sort}).first->second;
    const auto [place, is_new] =
        chart.by_cell.emplace(chart.cell(sighting.x, sighting.y), chart.marks.size());
    const Mark mark{sighting.x, sighting.y, {route, sighting.tick}};
    if (!is_new) {
        if (Mark& old = chart.marks[place->second]; much_sooner(sighting.tick, old.spot.tick)) old = mark;
        return;
    }
    size_ -= chart.marks.size();
    chart.marks.push_back(mark);
    chart.last_news = runs_;
    chart.coarsen(chart.sort == Sort::value ? 256 : 4096);
    size_ += chart.marks.size();
}

/// Forgets the charts that have been quiet the longest, those of situations first.
void Atlas::make_room() {
    std::vector<std::tuple<bool, std::uint64_t, std::uint64_t>> by_worth;
    by_worth.reserve(charts_.size());
    for (const auto& [key, chart] : charts_)
        by_worth.emplace_back(chart.sort != Sort::local_place, chart.last_news, key);
    std::ranges::sort(by_worth);
    for (const auto& [lasting, last_news, key] : by_worth) {
        if (size_ <= most_marks * 3 / 4 && charts_.size() <= most_charts * 3 / 4) break;
        size_ -= charts_.extract(key).mapped().marks.size();
    }
}

Atlas::Chart* Atlas::pick_chart(Dice& dice, bool local) {
    constexpr std::uint64_t whole = 1024, least = 8;
    Chart* chosen = nullptr;
    std::uint64_t total = 0;
    for (auto& [key, chart] : charts_) {
        if ((chart.sort == Sort::local_place) != local) continue;
        const std::uint64_t freshness = least + whole * chart.last_news / runs_;
        const std::uint64_t bits = std::bit_width(chart.marks.size());
        // A constant leads nowhere, unless it has only just appeared.
        const std::uint64_t weight =
            local ? freshness * bits : whole * freshness / (bits == 1 ? 64 : bits * bits);
        total += weight;
        if (dice.below(total) < weight) chosen = &chart;
    }
    return chosen;
}

Spot Atlas::pick(Dice& dice) {
    Chart* chart = dice.one_in(2) ? pick_chart(dice, true) : nullptr;
    if (chart == nullptr) chart = pick_chart(dice, false);
    if (chart == nullptr) return {};

    // The least tried of a few, which are mostly recent.
    std::vector<Mark>& marks = chart->marks;
    Mark* chosen = nullptr;
    for (std::int64_t draws = dice.any_size(7); draws > 0; --draws) {
        Mark& mark = marks[marks.size() - dice.any_size(std::ssize(marks))];
        if (chosen == nullptr || mark.tries < chosen->tries) chosen = &mark;
    }
    ++chosen->tries;
    return chosen->spot;
}

} // namespace tickreel::hunt
