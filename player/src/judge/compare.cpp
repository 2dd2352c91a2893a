#include "judge/compare.hpp"
#include "judge/notes.hpp"
#include "judge/slips.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/recorder/claim.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

using Mode = CompareSettings::Mode;

class Comparison {
public:
    Comparison(TickSource& expected, TickSource& actual, const CompareSettings& settings, Verdict& verdict)
        : expected_(expected), actual_(actual), settings_(settings), verdict_(verdict),
          differ_(settings.ignore), expected_log_{expected.header()}, actual_log_{actual.header()} {}

    void run() {
        while (true) {
            const Frame* expected = expected_.next();
            const Frame* actual = actual_.next();
            if (expected == nullptr && actual == nullptr) break;
            if (expected != nullptr && expected->tick % 64 == 0) settings_.on_progress(expected->tick);
            if (take(expected, actual)) {
                draw_up();
                settings_.on_news();
            }
        }
        if (expected_.ending().cause != Ending::Cause::damaged)
            verdict_.ticks = std::max<TickNumber>(expected_log_.last_tick, 0);
        draw_up();
        judge_endings();
        add_notes();
        note_ignore_slips(differ_.idle_patterns(), verdict_);
    }

private:
    /// Returns whether the tick has brought news.
    bool take(const Frame* expected, const Frame* actual) {
        const auto known = [&] {
            return differ_.values().count + differ_.missing_fields().count + verdict_.broken.size();
        };
        const std::size_t before = known();
        if (expected != nullptr) {
            expected_log_.add(*expected);
            note_breaches(*expected, expected_broken_);
        }
        if (actual != nullptr) {
            actual_log_.add(*actual);
            note_breaches(*actual, verdict_.broken);
        }
        if (expected != nullptr && actual != nullptr) {
            if (settings_.mode == Mode::two_reels && !inputs_part_ && expected->input != actual->input)
                inputs_part_ = actual->tick;
            if (expected->state != nullptr && actual->state != nullptr && differ_.values().count == 0) {
                differ_.compare_states(actual->tick, *expected->state, *actual->state);
                differ_.compare_events(actual->tick, *expected->events, *actual->events);
            }
        }
        return known() != before;
    }

    [[nodiscard]] std::string moment(TickNumber tick) const {
        return fmt::format("tick {}{}{}", tick, verdict_.ticks ? fmt::format(" of {}", *verdict_.ticks) : "",
                           in_seconds(tick, expected_.header()));
    }

    /// Sets the findings from what is known so far.
    void draw_up() {
        verdict_.findings.clear();
        judge_values();
        const auto has = [](const std::vector<BrokenInvariant>& list, const BrokenInvariant& one) {
            return std::ranges::any_of(
                list, [&](const auto& b) { return b.name == one.name && b.tick == one.tick; });
        };
        // Of two reels, only a tick that both have the state of can be held against either.
        const TickNumber shared = std::min(expected_log_.last_state, actual_log_.last_state);
        for (const BrokenInvariant& broken : verdict_.broken)
            if (settings_.mode == Mode::replay || (broken.tick <= shared && !has(expected_broken_, broken)))
                verdict_.add_finding(broken.tick, describe(broken));
        for (const BrokenInvariant& broken : expected_broken_)
            if (settings_.mode == Mode::two_reels && broken.tick <= shared && !has(verdict_.broken, broken))
                verdict_.add_finding(broken.tick, describe(broken) + " in the first reel only");
    }

    void judge_values() {
        const Differences& values = differ_.values();
        const Differences& missing = differ_.missing_fields();
        if (missing.count != 0 && (values.count == 0 || missing.tick < values.tick)) {
            verdict_.differences = missing;
            verdict_.add_finding(missing.tick, fmt::format("a field is gone at {}; {}", moment(missing.tick),
                                                           shared_fields()));
        } else if (values.count != 0) {
            Differences& all = verdict_.differences = values;
            if (missing.count != 0 && missing.tick == values.tick) {
                all.listed.insert(all.listed.end(), missing.listed.begin(), missing.listed.end());
                all.count += missing.count;
            }
            verdict_.add_finding(values.tick, "differs at " + moment(values.tick));
        }
    }

    [[nodiscard]] std::string shared_fields() const {
        const Differences& values = differ_.values();
        if (values.count != 0) {
            const Difference& first = values.listed.front();
            return fmt::format("the shared fields differ too, from tick {}: {} expected {}, actual {}",
                               values.tick, first.path, first.expected.value_or("nothing"),
                               first.actual.value_or("nothing"));
        }
        if (!differ_.compared_any_field()) return "no field is shared";
        const TickNumber compared = std::min(expected_log_.last_state, actual_log_.last_state);
        return compared == verdict_.ticks ? "the shared fields all agree"
                                          : "the shared fields agree as far as they were compared";
    }

    void judge_endings() {
        const Ending &expected = expected_.ending(), &actual = actual_.ending();
        const TickNumber expected_end = expected_log_.last_tick, actual_end = actual_log_.last_tick;
        const bool fail_alike = settings_.mode == Mode::two_reels && expected.game_failed() &&
                                expected.cause == actual.cause && expected_end == actual_end &&
                                (actual.cause == Ending::Cause::hung || expected.detail == actual.detail);
        const TickNumber last_shared_state = std::min(expected_log_.last_state, actual_log_.last_state);
        const auto whole = [](const Ending& ending) { return ending.complete() || ending.game_failed(); };

        if (fail_alike) {
            verdict_.notes.push_back("in both, the game " + describe(actual, actual_end));
        } else if (actual.game_failed()) {
            add_failure(verdict_, actual_end, actual);
        } else if (actual.complete() && actual_end < expected_end) {
            verdict_.add_finding(actual_end + 1, "ends early, after " + moment(actual_end));
        } else if (expected.game_failed() && actual_end >= expected_end) {
            verdict_.add_finding(expected_end, fmt::format("when recorded the game {}, and here it does not",
                                                           describe(expected, expected_end)));
        } else if (expected.complete() && actual_end > expected_end) {
            verdict_.add_finding(expected_end + 1,
                                 fmt::format("goes on after tick {}, to tick {}", expected_end, actual_end));
        }
        verdict_.acceptable = verdict_.broken.empty() && actual.complete() && whole(expected);

        if (!verdict_.findings.empty()) {
            if (!whole(expected))
                verdict_.notes.push_back("the expected reel " + describe(expected, expected_end));
        } else if (!whole(expected)) {
            verdict_.fail((settings_.mode == Mode::replay ? "the reel " : "the first reel ") +
                          describe(expected, expected_end));
            verdict_.acceptable = expected.cause == Ending::Cause::interrupted;
        } else if (!whole(actual)) {
            verdict_.fail((settings_.mode == Mode::replay ? "the replay " : "the second reel ") +
                          describe(actual, actual_end));
        } else if (last_shared_state < expected_end - (fail_alike ? 1 : 0)) {
            verdict_.fail(
                fmt::format("from tick {} there is no state to compare: `verify --report DIR` replays a "
                            "reel into a whole one",
                            last_shared_state + 1));
        } else if (!differ_.compared_any_field()) {
            verdict_.fail(settings_.ignore.empty() ? "no field was compared: there is no state"
                                                   : "no field was compared: all are ignored");
        }
    }

    void add_notes() {
        std::vector<std::string>& notes = verdict_.notes;
        const std::vector<std::string> changes =
            circumstances(expected_log_, actual_log_, !verdict_.findings.empty());
        notes.insert(notes.end(), changes.begin(), changes.end());
        if (inputs_part_) notes.push_back(fmt::format("the inputs differ from tick {}", *inputs_part_));
        if (const std::vector<std::string> gained = differ_.gained_fields(); !gained.empty())
            notes.push_back("the reel does not cover new fields: " + first_few(gained));
        for (const BrokenInvariant& broken : expected_broken_) {
            const bool still = std::ranges::count(verdict_.broken, broken.name, &BrokenInvariant::name) != 0;
            if (settings_.mode == Mode::replay && !still && actual_.ending().complete())
                notes.push_back(
                    fmt::format("invariant {} was broken when recorded, and now holds", quote(broken.name)));
            if (settings_.mode == Mode::two_reels && verdict_.findings.empty())
                notes.push_back("in both, " + describe(broken));
        }
    }

    TickSource &expected_, &actual_;
    const CompareSettings& settings_;
    Verdict& verdict_;
    Differ differ_;
    RunLog expected_log_, actual_log_;
    std::vector<BrokenInvariant> expected_broken_;
    std::optional<TickNumber> inputs_part_;
};

} // namespace

void compare(TickSource& expected, TickSource& actual, const CompareSettings& settings, Verdict& verdict) {
    if (expected.header().game != actual.header().game)
        verdict.fail(fmt::format("the games differ: {} and {}", quote(expected.header().game),
                                 quote(actual.header().game)));
    else
        Comparison(expected, actual, settings, verdict).run();
}

void add_failure(Verdict& verdict, TickNumber tick, const Ending& ending) {
    verdict.add_finding(tick, "the game " + describe(ending, tick));
    verdict.acceptable = false;
}

std::string describe(const Ending& ending, TickNumber last_tick) {
    const std::string after = last_tick < 0 ? "before tick 0" : fmt::format("after tick {}", last_tick);
    switch (ending.cause) {
    case Ending::Cause::complete: return "is complete";
    case Ending::Cause::crashed: return fmt::format("crashed at tick {} ({})", last_tick, ending.detail);
    case Ending::Cause::hung: return fmt::format("hung at tick {} ({})", last_tick, ending.detail);
    case Ending::Cause::interrupted: return fmt::format("is cut off {}: {}", after, ending.detail);
    default: return fmt::format("is damaged {}: {}", after, ending.detail);
    }
}

std::string ending_text(const Ending& ending, TickNumber last_tick) {
    if (ending.complete()) return "complete";
    return (ending.game_failed() ? "the game " : "the reel ") + describe(ending, last_tick);
}

bool has_steady_ticks(const Header& header) { return header.way_in == way_stepped; }

std::string in_seconds(TickNumber ticks, const Header& header) {
    return has_steady_ticks(header)
               ? fmt::format(" ({:.1f} s)", static_cast<double>(ticks) / header.tick_rate)
               : "";
}

void note_breaches(const Frame& frame, std::vector<BrokenInvariant>& broken) {
    constexpr std::size_t most = 100; // Names made at run time could be without number.
    for (const Breach& breach : frame.broken)
        if (broken.size() < most && std::ranges::count(broken, breach.invariant, &BrokenInvariant::name) == 0)
            broken.push_back({breach.invariant, frame.tick, breach.entities});
}

} // namespace tickreel
