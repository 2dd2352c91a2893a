#include "judge/compare.hpp"
#include "judge/slips.hpp"
#include "judge/verify.hpp"
#include <algorithm>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {
namespace {

namespace fs = std::filesystem;

bool all_agree(const Differ& differ) {
    return differ.values().count == 0 && differ.missing_fields().count == 0 && differ.gained_fields().empty();
}

/// The order of members is not content.
bool same_log(const Frame& a, const Frame& b) {
    return a.input.events == b.input.events && a.broken == b.broken &&
           std::ranges::is_permutation(a.input.changes, b.input.changes) &&
           std::ranges::is_permutation(a.facts, b.facts);
}

/// Whether all that the two reels decode to is the same, scenes too.
bool same_content(const fs::path& first, const fs::path& second, const ReplaySettings& settings) {
    ReelReader a(first, ReelReader::Depth::scenes), b(second, ReelReader::Depth::scenes);
    Differ states(settings.ignore), scenes;
    while (true) {
        const Frame *x = a.next(), *y = b.next();
        if (x == nullptr || y == nullptr)
            return x == y && a.header() == b.header() && a.ending() == b.ending() && all_agree(states) &&
                   all_agree(scenes);
        if (x->state == nullptr || y->state == nullptr || !same_log(*x, *y) ||
            x->scene->root.count != y->scene->root.count)
            return false;
        states.compare_states(x->tick, *x->state, *y->state);
        states.compare_events(x->tick, *x->events, *y->events);
        if (x->scene->root.count != 0) scenes.compare_states(x->tick, *x->scene, *y->scene);
        if (states.values().count + scenes.values().count != 0) return false;
    }
}

/// Adds to the verdict that it is given.
Verdict compare_reels(const fs::path& expected, const fs::path& actual, const ReplaySettings& settings,
                      Verdict verdict) {
    ReelReader a(expected), b(actual);
    compare(a, b, {.ignore = settings.ignore}, verdict);
    return verdict;
}

void require_whole(ReelReader& golden) {
    TickNumber last_tick = -1;
    while (const Frame* frame = golden.next()) last_tick = frame->tick;
    if (golden.ending().cause == Ending::Cause::damaged)
        throw Error("the reel " + describe(golden.ending(), last_tick) + "; accepting it would lose inputs");
}

} // namespace

void accept(Job& job, const Runner& runner, const ReplaySettings& settings) {
    ReelReader golden(job.reel, ReelReader::Depth::inputs);
    require_whole(golden);
    note_unset_slips(settings, golden.header(), job.verdict);
    const Verdict noted = job.verdict;

    Request request = replay_request(job.reel, golden.header(), settings);
    const fs::path first = request.output = job.scratch / "first";
    runner.record(request, job.scratch, job.pulse.following(request));
    const fs::path second = request.output = job.scratch / "second";
    request.header.with_scene = false;
    runner.record(request, job.scratch, job.pulse.following(request));

    // Judged against its twin, the new reel must pass as any golden would.
    job.verdict = compare_reels(first, second, settings, noted);
    if (job.verdict.status != Verdict::Status::same) {
        const bool unsteady = job.verdict.differences.count != 0 || job.verdict.acceptable;
        if (unsteady && !job.verdict.findings.empty())
            job.verdict.findings.front().text.insert(0, "the game does not replay the same twice: ");
        return;
    }
    if (same_content(job.reel, first, settings)) return;

    Verdict change = compare_reels(job.reel, first, settings, noted);
    copy_over(first, job.reel);
    fs::remove(journal_path(job.reel));
    change.status = Verdict::Status::same;
    change.rewritten = true;
    job.verdict = std::move(change);
}

} // namespace tickreel
