#include "view/overview.hpp"
#include "judge/compare.hpp"
#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/state/value.hpp>

namespace tickreel::view {
namespace {

/// Gives each input a lane when it is first used.
class LaneKeeper {
public:
    explicit LaneKeeper(std::vector<Lane>& lanes) : lanes_(lanes) {}

    void add(const Frame& frame) {
        for (const Fact& fact : frame.facts)
            if (fact.topic == Fact::Topic::input_field)
                defaults_[fact.name] = level_of(fact.value).value_or(0);
        for (Lane& lane : lanes_) lane.levels.push_back(lane.name.starts_with('!') ? 0 : lane.levels.back());
        for (const Assignment& change : frame.input.changes) set(change.name, change.value, frame.tick);
        for (const InputEvent& event : frame.input.events)
            if (event.name != bookmark_event) set('!' + event.name, "true", frame.tick);
    }

private:
    static std::optional<double> level_of(std::string_view text) {
        if (text == "true" || text == "false") return text == "true" ? 1 : 0;
        double number = 0;
        const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
        return read.ec == std::errc() && std::isfinite(number) ? std::optional(number) : std::nullopt;
    }

    void set(const std::string& name, std::string_view value, TickNumber tick) {
        constexpr std::size_t most_lanes = 64;
        auto lane = std::ranges::find(lanes_, name, &Lane::name);
        if (lane == lanes_.end() && lanes_.size() == most_lanes) return;
        if (lane == lanes_.end())
            lane =
                lanes_.insert(std::ranges::upper_bound(lanes_, name, {}, &Lane::name),
                              {name, true, std::vector(static_cast<std::size_t>(tick) + 1, defaults_[name])});
        lane->is_switch = lane->is_switch && (value == "true" || value == "false");
        // Text has no level, so each change of it is a step.
        lane->levels.back() = level_of(value).value_or(lane->levels.back() + 1);
    }

    std::vector<Lane>& lanes_;
    std::map<std::string, double> defaults_;
};

/// An invariant that stays broken is one mark. `latest` has the place of each one's last.
void add_marks(const Frame& frame, std::vector<Mark>& marks, std::map<std::string, std::size_t>& latest) {
    for (const Breach& breach : frame.broken) {
        const auto [known, is_new] = latest.try_emplace(breach.invariant);
        if (is_new || marks[known->second].last + 1 < frame.tick) {
            known->second = marks.size();
            marks.push_back({Mark::Sort::breach, frame.tick, frame.tick,
                             describe(BrokenInvariant{breach.invariant, frame.tick, breach.entities})});
        }
        marks[known->second].last = frame.tick;
    }
    for (const InputEvent& event : frame.input.events) {
        if (event.name != bookmark_event) continue;
        const auto name = std::ranges::find(event.fields, "name", &Assignment::name);
        marks.push_back({Mark::Sort::bookmark, frame.tick, frame.tick,
                         "bookmark " + (name != event.fields.end() ? quote(name->value) : "")});
    }
}

} // namespace

Overview::Overview(const std::filesystem::path& reel) {
    ReelReader reader(reel, ReelReader::Depth::events);
    header = reader.header();
    LaneKeeper keeper(lanes);
    std::map<std::string, std::size_t> latest_breaches;
    Tree events;
    while (const Frame* frame = reader.next()) {
        last_tick = frame->tick;
        keeper.add(*frame);
        add_marks(*frame, marks, latest_breaches);
        event_counts.push_back(0);
        if (frame->events == nullptr) continue;
        last_state = frame->tick;
        events.index(*frame->events);
        event_counts.back() = static_cast<double>(events.roots().size());
    }
    const Ending& ending = reader.ending();
    if (event_counts.empty())
        throw Error(fmt::format("{} has no tick to show: it {}", shown(reel), describe(ending, -1)));
    if (!ending.complete())
        marks.push_back(
            {Mark::Sort::ending, last_tick, last_tick, printable(ending_text(ending, last_tick))});
}

} // namespace tickreel::view
