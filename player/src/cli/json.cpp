#include "cli/json.hpp"
#include "hunt/audit.hpp"
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <tickreel/state/text.hpp>

namespace tickreel {
namespace {

using Json = nlohmann::ordered_json;

/// In ASCII and without `##`, so that a reel's text can steer neither a terminal nor a CI service.
std::string text_of(const Json& json, int indent = -1) {
    std::string text;
    for (const char c : json.dump(indent, ' ', true, Json::error_handler_t::replace))
        c == '#' && text.ends_with('#') ? text += "\\u0023" : text += c;
    return text;
}
void print(const Json& json) { fmt::print("{}\n", text_of(json, 2)); }

/// To append to, without the search for each key that would take minutes on a large object.
Json::object_t& members_of(Json& object) { return object.get_ref<Json::object_t&>(); }

template <class T> Json or_null(const std::optional<T>& value) { return value ? Json(*value) : Json(); }

Json json_of(const std::vector<BrokenInvariant>& broken) {
    Json list = Json::array();
    for (const BrokenInvariant& one : broken)
        list.push_back({{"name", one.name}, {"tick", one.tick}, {"entities", one.entities}});
    return list;
}

Json json_of(const Verdict& verdict) {
    constexpr std::array statuses{"same", "differs", "error"};
    Json differences = Json::array(), findings = Json::array();
    for (const Difference& d : verdict.differences.listed)
        differences.push_back({{"path", d.path},
                               {"expected", or_null(d.expected)},
                               {"actual", or_null(d.actual)},
                               {"tick", verdict.differences.tick},
                               {"remark", d.remark}});
    for (const Verdict::Finding& finding : verdict.findings)
        findings.push_back({{"tick", finding.tick}, {"text", finding.text}});
    return {{"reel", verdict.reel},
            {"status", statuses.at(static_cast<std::size_t>(verdict.status))},
            {"reason", verdict.reason()},
            {"first_tick", or_null(verdict.first_tick())},
            {"ticks", or_null(verdict.ticks)},
            {"differences", differences},
            {"difference_count", verdict.differences.count},
            {"broken_invariants", json_of(verdict.broken)},
            {"findings", findings},
            {"notes", verdict.notes},
            {"rewritten", verdict.rewritten}};
}

Json json_of(const std::vector<Assignment>& assignments) {
    Json object = Json::object();
    for (const auto& [name, value] : assignments) members_of(object).emplace_back(name, value);
    return object;
}

/// Values stay text: JSON has no NaN, and its readers round large integers.
Json leaves_of(const Value& root) {
    Json leaves = Json::object();
    for_each_leaf(root, [&](std::string_view path, std::string_view text) {
        members_of(leaves).emplace_back(path, text);
    });
    return leaves;
}

} // namespace

void print_json_error(std::string_view message) { print({{"error", message}}); }
void print_json(const Verdict& verdict) { print(json_of(verdict)); }

void print_json(const Audit& audit) {
    Json findings = Json::array(), cleared = Json::array(), gaps = Json::array();
    for (const auto& [cause, change, parting] : audit.findings) {
        const Difference first = parting.differences.empty() ? Difference() : parting.differences.front();
        findings.push_back({{"cause", name_of(cause)},
                            {"tick", parting.tick},
                            {"path", first.path},
                            {"expected", or_null(first.expected)},
                            {"actual", or_null(first.actual)},
                            {"change", change},
                            {"outcome", parting.outcome},
                            {"drift", parting.is_drift()},
                            {"advice", advice_for(cause)}});
    }
    for (const Cause cause : audit.cleared) cleared.push_back(name_of(cause));
    for (const auto& [cause, why] : audit.gaps) gaps.push_back({{"cause", name_of(cause)}, {"reason", why}});
    print({{"findings", findings},
           {"cleared", cleared},
           {"skipped", gaps},
           {"notes", audit.notes},
           {"ticks", audit.ticks}});
}

void print_json(std::span<const Verdict> verdicts) {
    Json results = Json::array();
    for (const Verdict& verdict : verdicts) results.push_back(json_of(verdict));
    print({{"results", results}});
}

void print_json(const Summary& summary) {
    const auto facts = [&](Fact::Topic topic) {
        Json object = Json::object();
        for (const Fact& fact : summary.facts)
            if (fact.topic == topic) members_of(object).emplace_back(fact.name, fact.value);
        return object;
    };
    Json bookmarks = Json::array();
    for (const auto& [tick, name] : summary.bookmarks) bookmarks.push_back({{"tick", tick}, {"name", name}});
    print({{"game", summary.header.game},
           {"seed", summary.header.seed},
           {"ticks", summary.ticks()},
           {"complete", summary.ending.complete()},
           {"ending", summary.ending_text()},
           {"tick_rate", summary.header.tick_rate},
           {"bytes", summary.bytes},
           {"options", summary.header.options},
           {"options_read", facts(Fact::Topic::option)},
           {"assets", facts(Fact::Topic::asset)},
           {"way_in", summary.header.way_in},
           {"embedded_files", facts(Fact::Topic::embedded_file)},
           {"input_fields", facts(Fact::Topic::input_field)},
           {"bookmarks", bookmarks},
           {"broken_invariants", json_of(summary.broken)}});
}

std::string json_text(const Frame& frame, DumpParts parts) {
    Json json{{"tick", frame.tick}};
    if (parts.inputs) {
        json["input"] = json_of(frame.input.changes);
        Json& events = json["input_events"] = Json::array();
        for (const auto& [name, fields] : frame.input.events)
            events.push_back({{"name", name}, {"fields", json_of(fields)}});
    }
    if (parts.events && frame.events != nullptr) {
        const Tree tree(*frame.events);
        const Items items = tree.roots();
        Json& events = json["events"] = Json::array();
        for (std::size_t i = 0; i < items.size(); ++i)
            events.push_back({{"name", items[i].label()}, {"fields", leaves_of(items[i])}});
    }
    if (parts.state && frame.state != nullptr) {
        Json& broken = json["broken_invariants"] = Json::array();
        for (const Breach& breach : frame.broken)
            broken.push_back({{"name", breach.invariant}, {"entities", breach.entities}});
        json["state"] = leaves_of(Tree(*frame.state).root());
    }
    return text_of(json);
}

std::string json_text(std::string_view text) { return text_of(text); }

} // namespace tickreel
