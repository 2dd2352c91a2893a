#pragma once

// Matchers for Catch2, version 2 or 3.

#include <algorithm>
#include <tickreel/play.hpp>
#include <tickreel/player/replay.hpp>

#if __has_include(<catch2/matchers/catch_matchers.hpp>)
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers.hpp>
#define TICKREEL_MATCHER_BASE Catch::Matchers::MatcherBase
#else
#include <catch2/catch.hpp>
#define TICKREEL_MATCHER_BASE Catch::MatcherBase
#endif

namespace tickreel {

/// `CHECK_THAT("goldens/rally.reel", Replays<Pong>())` fails with the report that `verify` gives.
template <class G> class Replays : public TICKREEL_MATCHER_BASE<std::filesystem::path> {
public:
    explicit Replays(ReplaySettings settings = {}) : settings_(std::move(settings)) {}

    bool match(const std::filesystem::path& golden) const override {
        const Verdict verdict = verify_golden({{game_type<G>()}}, golden, settings_);
        report_ = verdict.reason() + '\n' + verdict.details();
        return verdict.status == Verdict::Status::same;
    }

    std::string describe() const override { return "replays as recorded: " + report_; }

private:
    ReplaySettings settings_;
    mutable std::string report_;
};

/// `CHECK_THAT(play.run_to(10'000), KeepsInvariants())`
class KeepsInvariants : public TICKREEL_MATCHER_BASE<Playback> {
public:
    bool match(const Playback& play) const override { return play.broken().empty(); }
    std::string describe() const override { return "keeps its invariants"; }
};

/// `CHECK_THAT(play.run_to(100), Emits("spawn").at(90).with("hole", "2"))`
class Emits : public TICKREEL_MATCHER_BASE<Playback> {
public:
    explicit Emits(std::string name) : name_(std::move(name)) {}

    Emits& at(TickNumber tick) {
        tick_ = tick;
        return *this;
    }
    /// The value is written as `dump` prints it.
    Emits& with(std::string path, std::string value) {
        fields_[std::move(path)] = std::move(value);
        return *this;
    }

    bool match(const Playback& play) const override {
        constexpr std::size_t most_shown = 10;
        const std::vector<SeenEvent> named = play.events(name_);
        seen_ = named.empty() ? " none" : "";
        for (std::size_t i = 0; i < std::min(named.size(), most_shown); ++i)
            seen_ += "\n  tick " + std::to_string(named[i].tick) + ": " + named[i].text;
        if (named.size() > most_shown)
            seen_ += "\n  and " + std::to_string(named.size() - most_shown) + " more";
        return std::ranges::any_of(named, [&](const SeenEvent& event) {
            return tick_.value_or(event.tick) == event.tick && std::ranges::includes(event.fields, fields_);
        });
    }

    std::string describe() const override {
        std::string text = "emits " + name_;
        if (tick_) text += " at tick " + std::to_string(*tick_);
        for (const auto& [path, value] : fields_)
            text.append(" with ").append(path).append("=").append(value);
        return text + "; it emitted:" + seen_;
    }

private:
    std::string name_;
    std::optional<TickNumber> tick_;
    std::map<std::string, std::string> fields_;
    mutable std::string seen_;
};

} // namespace tickreel

#undef TICKREEL_MATCHER_BASE
