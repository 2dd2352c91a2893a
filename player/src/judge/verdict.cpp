#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <tickreel/player/verdict.hpp>
#include <tickreel/state/literal.hpp>
#include <utility>

namespace tickreel {
namespace {

std::string difference_lines(const Differences& differences) {
    // Columns line up, as long as that takes little room.
    constexpr std::size_t widest = 40;
    std::size_t path_width = 0, value_width = 0;
    for (const Difference& d : differences.listed) {
        if (!d.expected || !d.actual) continue;
        if (d.path.size() <= widest) path_width = std::max(path_width, d.path.size());
        if (d.expected->size() <= widest) value_width = std::max(value_width, d.expected->size());
    }
    std::string lines;
    for (const Difference& d : differences.listed) {
        const std::string& value = d.expected ? *d.expected : *d.actual;
        const char* fate = d.expected ? "missing" : "extra";
        const bool whole_event = d.is_event && value.starts_with(d.path.substr(d.path.find('.') + 1) + '{');
        if (d.expected && d.actual)
            lines += fmt::format("  {:{}}   expected {:{}}   actual {}{}\n", d.path, path_width, *d.expected,
                                 value_width, *d.actual, d.remark.empty() ? "" : "   (" + d.remark + ')');
        else if (whole_event)
            lines += fmt::format("  event {} is {}\n", value, fate);
        else
            lines += fmt::format("  {} is {}: {}\n", d.path, fate, value);
    }
    if (differences.count > differences.listed.size())
        lines += fmt::format("  and {} more: {} differences on this tick\n",
                             differences.count - differences.listed.size(), differences.count);
    return lines;
}

} // namespace

std::string describe(const BrokenInvariant& broken) {
    const std::string ids = broken.entities.empty()
                                ? ""
                                : fmt::format(" (id{} {})", broken.entities.size() == 1 ? "" : "s",
                                              fmt::join(broken.entities, ", "));
    return fmt::format("invariant {} is broken at tick {}{}", quote(broken.name), broken.tick, ids);
}

void Verdict::add_finding(TickNumber tick, std::string text) {
    findings.insert(std::ranges::upper_bound(findings, tick, {}, &Finding::tick), {tick, std::move(text)});
    status = std::max(status, Status::differs);
}

void Verdict::fail(std::string why) {
    status = Status::error;
    error = std::move(why);
    acceptable = false;
}

std::optional<TickNumber> Verdict::first_tick() const {
    return findings.empty() ? std::nullopt : std::optional(findings.front().tick);
}

std::string Verdict::reason() const {
    if (status == Status::error) return printable(error);
    if (!findings.empty()) return printable(findings.front().text);
    return fmt::format("same for {} tick{}", ticks.value_or(0), ticks == 1 ? "" : "s");
}

std::string Verdict::details() const {
    std::string lines;
    bool listed = false;
    for (const Finding& finding : findings) {
        if (&finding != &findings.front() || status == Status::error)
            lines += fmt::format("  {}\n", printable(finding.text));
        if (finding.tick == differences.tick && !std::exchange(listed, true))
            lines += difference_lines(differences);
    }
    for (const std::string& note : notes) lines += fmt::format("  note: {}\n", printable(note));
    return lines;
}

} // namespace tickreel
