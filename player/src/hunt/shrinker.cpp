#include "hunt/shrinker.hpp"
#include "hunt/edits.hpp"
#include <algorithm>
#include <tickreel/hash.hpp>

namespace tickreel::hunt {
namespace {

struct Stopped {};

/// The n-th way to simplify the best play so far, or nothing if there are no more.
using Edit = std::function<std::optional<Play>(std::size_t n)>;

class Shrinker {
public:
    Shrinker(const Stage& stage, bool hasty, const Play& play, const Outcome& outcome, const Failure& target,
             const ShrinkSettings& settings)
        : best(play),
          stage_(hasty && target.type == Failure::Type::hang ? stage.impatient(play.header) : stage),
          hasty_(hasty), original_(play), shown_(outcome), target_(target), settings_(settings) {}

    /// False if the play does not fail to begin with.
    bool confirm() {
        Crew crew = make_crew();
        crew.start(trial(original_));
        return adopt(original_, crew.take_oldest().front());
    }

    void run() {
        // Short plays come first, as they cost little and most faults depend only on the last moments.
        sweep([&](std::size_t n) -> std::optional<Play> {
            const TickNumber kept = TickNumber{1} << (n / 2);
            if (2 * kept > best.ticks) return {};
            return without_ticks(best, 1, best.ticks - kept, n % 2 == 0 ? Inputs::dropped : Inputs::carried);
        });
        for (std::size_t before = 0; std::exchange(before, gains_) != gains_;) {
            drop_fields();
            for (std::size_t size = std::bit_ceil(best.cues.size() + 1) / 2; size > 0; size /= 2) {
                cap_waits();
                drop_stretches(size);
            }
            shorten_waits();
            if (before == gains_) drop_neighbours();
            if (before == gains_) round_values();
        }
    }

    Play best;
    std::size_t trials = 0;

private:
    void drop_fields() {
        const Options fields = best.held();
        sweep([&](std::size_t n) -> std::optional<Play> {
            if (n > fields.size()) return {};
            if (n == 0) return without_cues(best, 0, best.cues.size());
            return without_field(best, std::next(fields.begin(), static_cast<std::ptrdiff_t>(n - 1))->first);
        });
    }

    void cap_waits() {
        sweep([&](std::size_t n) -> std::optional<Play> {
            const TickNumber longest = TickNumber{1} << (2 * n);
            return longest < best.ticks ? std::optional(with_short_waits(best, longest)) : std::nullopt;
        });
    }

    /// Each stretch of so many cues goes with its ticks, or leaves them idle, or leaves only its net effect.
    void drop_stretches(std::size_t size) {
        sweep(
            [&](std::size_t n) -> std::optional<Play> {
                const std::size_t first = n / 3 * size, end = first + size;
                if (first >= best.cues.size()) return {};
                if (n % 3 == 2) return without_cues(best, first, size);
                const TickNumber from = best.cues[first].tick;
                const TickNumber to = end < best.cues.size() ? best.cues[end].tick - 1 : best.ticks - 1;
                return from > to
                           ? best
                           : without_ticks(best, from, to, n % 3 == 0 ? Inputs::carried : Inputs::dropped);
            },
            3);
    }

    /// Cuts idle ticks before each cue and before the end, by halves, and at last any one tick.
    void shorten_waits() {
        for (auto count = static_cast<TickNumber>(std::bit_floor(static_cast<std::uint64_t>(best.ticks)));
             count > 0; count /= 2) {
            sweep([&](std::size_t n) -> std::optional<Play> {
                if (n > best.cues.size()) return {};
                const TickNumber first = n == 0 ? 1 : best.cues[n - 1].tick + 1;
                const TickNumber last = n < best.cues.size() ? best.cues[n].tick - 1 : best.ticks;
                return last - first + 1 < count
                           ? best
                           : without_ticks(best, first, first + count - 1, Inputs::dropped);
            });
        }
        sweep(
            [&](std::size_t n) -> std::optional<Play> {
                if (n / 2 >= best.cues.size()) return {};
                const TickNumber tick = best.cues[n / 2].tick;
                return without_ticks(best, tick, tick, n % 2 == 0 ? Inputs::carried : Inputs::dropped);
            },
            2);
    }

    /// Moves that undo each other can only go together.
    void drop_neighbours() {
        for (const std::size_t count : {4, 3, 2})
            sweep([&](std::size_t n) {
                return n + count <= best.cues.size() ? std::optional(without_cues(best, n, count))
                                                     : std::nullopt;
            });
    }

    void round_values() {
        for (const int digits : {1, 2, 3})
            sweep([&](std::size_t n) {
                return n < best.cues.size() ? std::optional(with_round_value(best, n, digits, original_))
                                            : std::nullopt;
            });
    }

    /// Tries the edits in order, and keeps each that works. Those ahead are tried on spare cores in case it
    /// does not, so the result is the same with any number. Edits come in `group`s that concern one part of
    /// the play.
    void sweep(const Edit& edit, std::size_t group = 1) {
        for (auto n = first_gain(edit, 0); n;) n = first_gain(edit, *n - *n % group);
    }

    std::optional<std::size_t> first_gain(const Edit& edit, std::size_t n) {
        struct Candidate {
            std::size_t number;
            Play play;
            std::uint64_t hash;
        };
        Crew crew = make_crew();
        for (std::deque<Candidate> waiting;; waiting.pop_front()) {
            for (std::optional<Play> play; waiting.size() < settings_.jobs && (play = edit(n)); ++n) {
                if (*play == best) continue;
                Bytes bytes;
                put_play(bytes, *play);
                const std::uint64_t hash = hash_bytes(bytes);
                if (refuted_.contains(hash) || std::ranges::count(waiting, hash, &Candidate::hash) != 0)
                    continue;
                crew.start(trial(*play));
                waiting.push_back({n, std::move(*play), hash});
            }
            if (waiting.empty()) return {};
            ++trials;
            if (adopt(waiting.front().play, crew.take_oldest().front())) return waiting.front().number;
            refuted_.insert(waiting.front().hash);
        }
    }

    Crew make_crew() {
        return {settings_.jobs, [this] {
                    if (!settings_.go_on(best)) throw Stopped();
                }};
    }

    Task trial(const Play& play) { return hasty_ ? stage_.trial(play, &target_) : stage_.recording(play); }

    bool adopt(const Play& play, Outcome outcome) {
        const Failure* failure = outcome.find(target_);
        if (failure == nullptr) return false;
        const TickNumber last = failure->tick;
        std::erase_if(outcome.failures, [&](const Failure& other) { return other.tick > last; });
        if (!std::ranges::all_of(outcome.failures, [&](const Failure& other) { return shown_.find(other); }))
            return false;
        best = play;
        best.end_at(std::min(last, best.ticks));
        shown_ = std::move(outcome);
        ++gains_;
        return true;
    }

    Stage stage_;
    bool hasty_;
    const Play& original_;
    Outcome shown_;
    const Failure& target_;
    const ShrinkSettings& settings_;
    std::size_t gains_ = 0;
    std::unordered_set<std::uint64_t> refuted_;
};

} // namespace

std::optional<Finding> shrink(const Stage& stage, Play play, const Outcome& outcome, const Failure& target,
                              const ShrinkSettings& settings, const std::filesystem::path& reel) {
    play.end_at(std::min(target.tick, play.ticks));
    // Hasty trials save no states and wait little for a hang. If a true recording disagrees, they are not
    // trusted.
    for (const bool hasty : {true, false}) {
        Shrinker shrinker(stage, hasty, play, outcome, target, settings);
        bool minimal = true;
        try {
            if (!shrinker.confirm()) continue;
            shrinker.run();
        } catch (const Stopped&) {
            minimal = false;
        }
        // The scene is only for looking at, so it must not stand in the way.
        for (const bool with_scene : {play.header.with_scene, false}) {
            shrinker.best.header.with_scene = with_scene;
            const Outcome recorded = Worker(stage.recording(shrinker.best, reel)).finish().front();
            if (!recorded.error.empty()) throw Error(recorded.error);
            if (const Failure* failure = recorded.find(target))
                return Finding{*failure, *recorded.played, minimal, shrinker.trials, reel};
            if (!with_scene) break;
        }
    }
    return {};
}

} // namespace tickreel::hunt
