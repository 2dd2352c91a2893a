#include "state/place.hpp"
#include "state/matching.hpp"
#include "state/subscripts.hpp"
#include <algorithm>
#include <tickreel/state/capture.hpp>

namespace tickreel {
namespace {

std::vector<std::string> member_names(const Field& record) {
    std::vector<std::string> names;
    names.reserve(record.members.size());
    for (const Field& member : record.members) names.push_back(member.name);
    return names;
}

void add_span(std::vector<Plan::Span>& spans, Plan::Span span) {
    Plan::Span* last = spans.empty() ? nullptr : &spans.back();
    if (last != nullptr && last->expected + last->size == span.expected &&
        last->actual + last->size == span.actual)
        last->size += span.size;
    else
        spans.push_back(span);
}

} // namespace

bool Plan::spans_agree(const std::byte* expected_row, const std::byte* actual_row) const {
    return std::ranges::all_of(spans, [&](const Span& span) {
        return std::memcmp(expected_row + span.expected, actual_row + span.actual, span.size) == 0;
    });
}

Place& Place::member(const std::string& name) {
    std::unique_ptr<Place>& place = members_[name];
    if (!place) {
        place = std::make_unique<Place>(path_);
        append_member(place->path_, name);
    }
    return *place;
}

Place& Place::rows() {
    if (!rows_) rows_ = std::make_unique<Place>(path_ + "[*]");
    return *rows_;
}

Place& Place::labelled(std::string_view label) {
    if (label.empty()) return *this;
    auto known = labels_.find(label);
    if (known == labels_.end()) known = labels_.emplace(label, std::make_unique<Place>(path_)).first;
    return *known->second;
}

Plan& Place::plan_for(const Field& expected, const Field& actual) {
    const std::uint64_t key = detail::scramble(expected.hash) + actual.hash;
    if (const auto known = plans_.find(key); known != plans_.end()) return known->second;
    constexpr std::size_t most_plans = 256; // Names made at run time can make new shapes for ever.
    if (plans_.size() == most_plans) plans_.clear();

    Plan& plan = plans_[key];
    Matching matching(member_names(expected), member_names(actual));
    for (std::size_t i = 0; i < expected.members.size(); ++i) {
        const Field& field = expected.members[i];
        if (matching.partner[i] == Matching::none)
            plan.missing.push_back(i);
        else
            plan.pairs.push_back(
                {i, matching.partner[i], field.kind <= Kind::text ? nullptr : &member(field.name)});
    }
    plan.extra = std::move(matching.extra);
    return plan;
}

void Place::add_spans(Plan& plan, const Field& expected, const Field& actual) {
    for (const Plan::Pair& pair : plan.pairs) {
        const Field& e = expected.members[pair.expected];
        const Field& a = actual.members[pair.actual];
        if (is_number(e.kind) && e.kind == a.kind && e.scale == a.scale) {
            add_span(plan.spans, {e.offset, a.offset, static_cast<std::uint32_t>(size_of(e.kind))});
            continue;
        }
        const Plan* inner =
            e.kind == Kind::record && a.kind == Kind::record ? &pair.place->plan_for(e, a) : nullptr;
        if (inner != nullptr && inner->has_spans && inner->unspanned.empty() && inner->missing.empty() &&
            inner->unsteady.empty())
            for (const Plan::Span& span : inner->spans) add_span(plan.spans, span);
        else
            plan.unspanned.push_back(pair);
    }
    plan.has_spans = true;
}

void Place::list_gained(std::vector<std::string>& paths) const {
    for (const auto& [name, sighting] : gained)
        if (sighting) append_member(paths.emplace_back(path_), name);
    for (const Places* places : {&members_, &labels_})
        for (const auto& [name, place] : *places) place->list_gained(paths);
    if (rows_) rows_->list_gained(paths);
}

} // namespace tickreel
