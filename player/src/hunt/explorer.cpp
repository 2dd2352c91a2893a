#include "hunt/explorer.hpp"
#include <algorithm>

namespace tickreel::hunt {
namespace {

class Explorer {
public:
    Explorer(const Stage& stage, const ExploreSettings& settings, const ExploreListener& listener)
        : stage_(stage), settings_(settings), listener_(listener), planner_(settings.territory),
          may_fork_(!stage.runner.is_child()) {}

    Exploration run() {
        try {
            search();
        } catch (const Interrupted&) {
            result_.interrupted = true;
        }
        result_.seconds = elapsed();
        return std::move(result_);
    }

private:
    void search() {
        Crew crew(settings_.jobs, [&] {
            if (Interrupts::pending()) throw Interrupted();
            show_progress(nullptr);
        });
        std::deque<Plan> plans;
        // A sortie that is under way when the time is up is waited for: it may be a hang.
        for (std::size_t started = 0; !satisfied(); plans.pop_front()) {
            for (; plans.size() < lead(started) && runs_left() != 0 && (started == 0 || !past()); ++started) {
                const Sortie& sortie = plans.emplace_back(planner_.plan(runs_left(), may_fork_)).sortie;
                planned_ += sortie.tails.size();
                const Stage& stage = impatient_ ? *impatient_ : stage_;
                crew.start(stage.search(sortie, planner_.atlas(), may_fork_, [&] { return past(); }));
            }
            if (plans.empty()) return;
            take(plans.front(), crew.take_oldest());
        }
    }

    /// How many sorties may be under way. Each is planned from what those before them found, whatever the
    /// number of cores. The first shows the controls; then discoveries come thick and fast, and later ever
    /// more seldom.
    [[nodiscard]] std::size_t lead(std::size_t started) const {
        return result_.runs == 0 ? 1 : std::min<std::size_t>(4 + started / 32, 128);
    }

    [[nodiscard]] std::uint64_t runs_left() const { return settings_.runs.value_or(UINT64_MAX) - planned_; }
    [[nodiscard]] bool satisfied() const {
        constexpr std::size_t most = 100; // Names made at run time could be without number.
        return result_.findings.size() >= (settings_.stop_at_first ? 1 : most);
    }

    [[nodiscard]] double elapsed() const {
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
    }
    [[nodiscard]] bool past(double grace = 0) const {
        return settings_.seconds && elapsed() > *settings_.seconds + grace;
    }

    void show_progress(const Play* shrinking) {
        result_.seconds = elapsed();
        listener_.progress(result_, shrinking);
    }

    void take(const Plan& plan, const Outcomes& outcomes) {
        const Sortie& sortie = plan.sortie;
        planned_ -= sortie.tails.size();
        for (std::size_t i = 0; i < outcomes.size(); ++i) {
            const Outcome& outcome = outcomes[i];
            if (!outcome.error.empty()) throw Error(outcome.error);
            may_fork_ = may_fork_ && !outcome.cannot_fork;
            if (outcome.cannot_fork) return;

            const Play& tail = outcome.played ? *outcome.played : sortie.tails[i];
            planner_.learn(plan, tail, outcome);
            ++planned_;
            ++result_.runs;
            result_.game = tail.header.game;
            result_.ticks += std::max<TickNumber>(outcome.ticks - sortie.stem.ticks, 0);
            result_.states = planner_.atlas().size();
            for (const Failure& failure : outcome.failures)
                if (!satisfied() && is_worth_a_look(failure)) pursue(sortie.whole(tail), outcome, failure);
        }
    }

    bool is_worth_a_look(const Failure& failure) {
        constexpr int most_looks = 3;
        const std::string identity = failure.identity();
        const bool known = std::ranges::any_of(
            result_.findings, [&](const Finding& found) { return found.failure.identity() == identity; });
        return !known && looks_[identity]++ < most_looks;
    }

    void pursue(const Play& play, const Outcome& outcome, const Failure& failure) {
        constexpr double grace = 10; // Seconds.
        const double began = elapsed();
        const auto go_on = [&](const Play& best) {
            show_progress(&best);
            return !Interrupts::pending() && !(past(grace) && elapsed() > began + grace);
        };
        const Scratch scratch;
        if (std::optional<Finding> finding =
                shrink(stage_, play, outcome, failure, {settings_.jobs, go_on}, scratch / "found")) {
            listener_.found(result_.findings.emplace_back(std::move(*finding)));
            result_.unconfirmed.erase(failure.identity());
            if (failure.type == Failure::Type::hang) impatient_.emplace(stage_.impatient(play.header));
        } else {
            result_.unconfirmed.emplace(failure.identity(), failure);
            may_fork_ = false; // Forks share their open files, which may be what misled it.
        }
        if (Interrupts::pending()) throw Interrupted();
    }

    const Stage& stage_;
    const ExploreSettings& settings_;
    const ExploreListener& listener_;
    Planner planner_;
    bool may_fork_;
    std::optional<Stage> impatient_; ///< Once a hang is known.
    std::uint64_t planned_ = 0;      ///< The runs that are done or under way.
    std::map<std::string, int> looks_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    Exploration result_;
};

} // namespace

Exploration explore(const Stage& stage, const ExploreSettings& settings, const ExploreListener& listener) {
    const Interrupts interrupts;
    return Explorer(stage, settings, listener).run();
}

} // namespace tickreel::hunt
