#include "hunt/audit.hpp"
#include "judge/compare.hpp"
#include "judge/summary.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {
namespace {

namespace fs = std::filesystem;

/// Ends the audit: with the game differing by itself, no other difference can be put down to its trial.
struct Unsteady {
    Parting parting;
};

class Auditor {
public:
    Auditor(const fs::path& reel, const Program& program, const AuditSettings& settings)
        : reel_(reel), settings_(settings), rig_(program, settings.command, reel, settings.replay) {}

    Audit run(const std::function<void(Cause)>& on_check) {
        const std::vector<Check> checks = checks_for(take_baseline());
        auto check = checks.begin();
        try {
            require_steady();
            for (; check != checks.end(); ++check) {
                on_check(check->cause);
                run_check(*check);
            }
            // What is held fixed may matter in a way that none of its trials brought out.
            if (audit_.findings.empty()) require_steady({.loose = true});
            audit_.cleared.push_back(Cause::unknown);
        } catch (const Unsteady& unsteady) {
            std::erase_if(audit_.findings,
                          [&](const auto& found) { return found.parting.tick >= unsteady.parting.tick; });
            audit_.findings.push_back({Cause::unknown, "in another run", unsteady.parting});
            for (; check != checks.end(); ++check)
                add_gap(check->cause, "the game differs with nothing changed");
        }
        std::ranges::stable_sort(audit_.findings, {}, [](const auto& found) { return found.parting.tick; });
        compare_with_reel();
        if (audit_.findings.empty()) require_something_compared();
        return audit_;
    }

private:
    Subject take_baseline() {
        TickSource& run = rig_.replay({});
        Subject subject{run.header(), 0, rig_.grip(), settings_.other_builds, settings_.restore_every};
        seed_ = run.header().seed;
        ReelWriter writer(baseline_, run.header());
        while (const Frame* frame = run.next()) {
            writer.add(*frame);
            audit_.ticks = frame->tick;
            if (frame->state != nullptr) subject.last_state = frame->tick;
        }
        if (!run.ending().complete() && !run.ending().game_failed())
            throw Error("the replay " + describe(run.ending(), audit_.ticks));
        writer.finish(run.ending());
        if (run.ending().game_failed())
            audit_.notes.push_back("the game " + describe(run.ending(), audit_.ticks));
        return subject;
    }

    Verdict compare_with_baseline(TickSource& run) const {
        ReelReader baseline(baseline_);
        Verdict verdict;
        compare(run, baseline, {CompareSettings::Mode::two_reels, settings_.replay.ignore}, verdict);
        return verdict;
    }

    /// Trials that compare nothing clear nothing.
    void require_something_compared() const {
        ReelReader baseline(baseline_);
        const Verdict verdict = compare_with_baseline(baseline);
        if (verdict.status != Verdict::Status::error) return;
        throw Error(
            baseline.ending().complete()
                ? verdict.error
                : fmt::format("{}, and {}", ending_text(baseline.ending(), audit_.ticks), verdict.error));
    }

    void compare_with_reel() {
        ReelReader recorded(reel_);
        const Verdict verdict = compare_with_baseline(recorded);
        if (recorded.ending().cause == Ending::Cause::damaged) throw Error(Summary(reel_).ending_text());
        // An early crash leaves a reel no states, but its inputs are all that an audit needs.
        const bool usable = verdict.acceptable || recorded.ending().game_failed();
        if (verdict.status == Verdict::Status::error && !usable) throw Error(verdict.error);
        if (audit_.findings.empty() && verdict.status == Verdict::Status::differs)
            audit_.notes.push_back(
                fmt::format("the replays agree with each other, but from tick {} not with the reel: "
                            "the game has changed, or another build recorded it (try --against)",
                            verdict.first_tick().value()));
    }

    std::optional<Parting> attempt(const Conditions& conditions) {
        TickSource& trial = rig_.replay(conditions);
        if (trial.header().seed != seed_) throw Error("the game did not survive the other session");
        ReelReader baseline(baseline_);
        return find_parting(baseline, trial, settings_.replay.ignore);
    }

    void require_steady(const Conditions& conditions = {}) {
        if (std::optional<Parting> parting = attempt(conditions)) throw Unsteady{std::move(*parting)};
    }

    /// A race can differ by chance in any trial. A cause differs every time, and the baseline never does.
    void confirm(const Trial& trial, const Parting& parting) {
        constexpr int rounds = 3;
        const bool repeatable = !trial.conditions.random_addresses && trial.conditions.other_build.empty();
        for (int round = 0; round < rounds; ++round) {
            require_steady();
            if (!repeatable) continue;
            const std::optional<Parting> again = attempt(trial.conditions);
            if (!again || again->tick != parting.tick) throw Unsteady{parting};
        }
    }

    std::optional<Parting> run_trial(const Check& check, const Trial& trial, bool& ran) {
        try {
            if (!trial.obstacle.empty()) throw Error(std::string(trial.obstacle));
            std::optional<Parting> parting = attempt(trial.conditions);
            ran = true;
            return parting;
        } catch (const Error& error) {
            // The user named this one, so it must not pass unrun.
            if (!trial.conditions.other_build.empty())
                throw Error(fmt::format("--against `{}`: {}", trial.conditions.other_build, error.what()));
            add_gap(check.cause, error.what());
            return {};
        }
    }

    /// The finding that may be all there is to this parting.
    [[nodiscard]] const Audit::Finding* explanation(const Check& check, const Parting& parting) const {
        const auto found = std::ranges::find_if(audit_.findings, [&](const Audit::Finding& earlier) {
            return std::ranges::count(check.stirs, earlier.cause) != 0 &&
                   parting.within_reach_of(earlier.parting);
        });
        return found != audit_.findings.end() ? &*found : nullptr;
    }

    void run_check(const Check& check) {
        const Trial* telling = nullptr;
        std::optional<Parting> earliest;
        std::set<std::string> reach;
        bool ran = false, differed = false;
        for (const Trial& trial : check.trials) {
            std::optional<Parting> parting = run_trial(check, trial, ran);
            if (!parting) continue;
            differed = true;
            if (const Audit::Finding* other = explanation(check, *parting)) {
                add_gap(check.cause,
                        fmt::format("{} hides it; mend that, and audit again", name_of(other->cause)));
                continue;
            }
            reach.merge(parting->reach);
            if (earliest && earliest->tick <= parting->tick) continue;
            earliest = std::move(parting);
            telling = &trial;
        }
        if (ran && !differed) audit_.cleared.push_back(check.cause);
        if (!earliest) return;
        confirm(*telling, *earliest);
        earliest->reach = std::move(reach);
        audit_.findings.push_back({check.cause, telling->change, std::move(*earliest)});
    }

    void add_gap(Cause cause, std::string why) {
        Audit::Gap gap{cause, std::move(why)};
        if (std::ranges::count(audit_.gaps, gap) == 0) audit_.gaps.push_back(std::move(gap));
    }

    const fs::path& reel_;
    const AuditSettings& settings_;
    Rig rig_;
    Scratch scratch_;
    fs::path baseline_ = scratch_ / "baseline";
    std::uint64_t seed_ = 0;
    Audit audit_;
};

} // namespace

Audit audit(const fs::path& reel, const Program& program, const AuditSettings& settings,
            const std::function<void(Cause)>& on_check) {
    return Auditor(reel, program, settings).run(on_check);
}

} // namespace tickreel
