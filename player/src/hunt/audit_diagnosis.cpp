#include "hunt/audit_diagnosis.hpp"
#include "hunt/audit_rig.hpp"
#include "judge/compare.hpp"
#include "judge/summary.hpp"
#include <algorithm>
#include <tickreel/reel/reader.hpp>

namespace tickreel {
namespace {

/// Not so for a reel that fails as it did when recorded. Nor is a hang worth waiting for twice.
bool has_changed(const Verdict& verdict, const Summary& golden) {
    if (verdict.differences.count != 0 || verdict.acceptable) return true;
    return golden.ending.complete() && golden.broken.empty() &&
           !verdict.reason().starts_with("the game hung");
}

bool fail_alike(const Verdict& a, const Verdict& b) {
    return a.first_tick() == b.first_tick() &&
           std::ranges::equal(a.differences.listed, b.differences.listed, [](const auto& x, const auto& y) {
               return x.path == y.path && x.actual == y.actual;
           });
}

} // namespace

void diagnose(const Program& program, const std::vector<std::string>& command, const ReplaySettings& settings,
              Verdict& verdict) {
    if (verdict.status != Verdict::Status::differs) return;
    try {
        const Summary recorded(verdict.reel);
        if (!has_changed(verdict, recorded)) return;
        // Two plain replays would share their second on the clock, and much of their heap.
        const Conditions all_changed{
            .variants{shim::Fill::positive, shim::Layout::scattered, shim::Pace::crawling},
            .random_addresses = true,
            .with_scene = recorded.header.with_scene};
        Rig rig(program, command, verdict.reel, settings);
        ReelReader golden(verdict.reel);
        Verdict second;
        compare(golden, rig.replay(all_changed), {.ignore = settings.ignore}, second);
        if (second.status == Verdict::Status::error && second.findings.empty()) throw Error(second.error);

        const bool steady = fail_alike(verdict, second);
        verdict.notes.emplace_back(steady ? behaviour_changed : not_deterministic);
        verdict.acceptable = verdict.acceptable && steady;
    } catch (const Error& error) {
        verdict.notes.push_back(std::string("a second replay failed: ") + error.what());
    }
}

} // namespace tickreel
