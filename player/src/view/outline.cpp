#include "view/outline.hpp"
#include <fmt/format.h>
#include <ranges>
#include <tickreel/state/text.hpp>
#include <unordered_map>

namespace tickreel::view {
namespace {

constexpr std::size_t most_parts = 2000, most_found = 500, value_length = 60;
constexpr int deepest = 32;

/// A field as it is, as it was a tick ago, and as it should be.
struct Versions {
    std::string path;
    std::optional<Value> now, earlier, expected;
};

bool has_parts(const Value& value) {
    const Value content = content_of(value);
    return is_sequence(content.kind()) ? !content.items().empty() : content.member_count() != 0;
}

std::string summary_of(const std::optional<Value>& value) {
    if (!value) return "missing";
    const std::size_t rows = is_sequence(value->kind()) ? value->items().size() : 0;
    if (rows == 0 || (rows <= 4 && !has_parts(value->items()[0]))) return to_text(*value, value_length);
    return fmt::format("{} row{}", rows, rows == 1 ? "" : "s");
}

std::vector<Versions> versions_of_parts(const Versions& whole, std::size_t most) {
    std::vector<Versions> parts;
    std::unordered_map<std::string, std::size_t> places;
    for (const auto version : {&Versions::now, &Versions::expected, &Versions::earlier}) {
        if (!(whole.*version)) continue;
        for (const Part& part : parts_of(*(whole.*version), whole.path, most)) {
            if (version != &Versions::earlier && places.emplace(part.path, parts.size()).second)
                parts.push_back({part.path});
            if (const auto place = places.find(part.path); place != places.end())
                parts[place->second].*version = part.value;
        }
    }
    return parts;
}

bool has_words(std::string_view path, std::string_view words) {
    const auto lower = [](char c) { return std::tolower(static_cast<unsigned char>(c)); };
    return std::ranges::all_of(std::views::split(words, ' '), [&](const auto& word) {
        return word.empty() || !std::ranges::search(path, word, {}, lower, lower).empty();
    });
}

class Outliner {
public:
    Outliner(const Review& review, const OutlineSettings& settings)
        : review_(review), settings_(settings),
          root_{"", review.actual().state(), review.actual().earlier_state(),
                review.expected() != nullptr ? review.expected()->state() : std::nullopt} {}

    std::vector<OutlineRow> rows() {
        if (!root_.now) return {};
        if (!settings_.search.empty()) {
            search(*root_.now, "", 0);
            return std::move(rows_);
        }
        for (const Id id : settings_.pinned)
            if (const Entity* entity = review_.entity(id))
                add(versions_at(entity->path), entity->path, 0, true);
        add_parts(root_, 0, false);
        return std::move(rows_);
    }

private:
    [[nodiscard]] Versions versions_at(const std::string& path) const {
        const auto in = [&](const std::optional<Value>& root) {
            return root ? find_field(*root, path) : root;
        };
        return {path, in(root_.now), in(root_.earlier), in(root_.expected)};
    }

    [[nodiscard]] OutlineRow row_for(const Versions& field, std::string_view name, int depth) const {
        const auto differs = [&](const std::optional<Value>& other) {
            return !field.now || !other || !agree(*field.now, *other);
        };
        OutlineRow row{field.path, std::string(name), summary_of(field.now), {}, depth};
        row.changed = root_.earlier && field.now && differs(field.earlier);
        if (root_.expected && differs(field.expected)) row.expected = summary_of(field.expected);
        return row;
    }

    /// In a pinned entity, the way to each difference starts open.
    void add(const Versions& field, std::string_view name, int depth, bool pinned) {
        OutlineRow& row = rows_.emplace_back(row_for(field, name, depth));
        row.is_branch = depth < deepest && (field.now || field.expected) &&
                        has_parts(field.now ? *field.now : *field.expected);
        const bool starts_open = pinned && (depth == 0 || !row.expected.empty());
        row.open = row.is_branch && starts_open != settings_.toggled.contains(row.key());
        if (row.open) add_parts(field, depth + 1, pinned);
    }

    void add_parts(const Versions& whole, int depth, bool pinned) {
        const std::vector<Versions> parts = versions_of_parts(whole, most_parts);
        for (const Versions& part : parts) {
            const std::string_view step = std::string_view(part.path).substr(whole.path.size());
            add(part, step.substr(step.starts_with('.') ? 1 : 0), depth, pinned);
        }
        if (parts.size() >= most_parts) rows_.push_back({whole.path, "search to see more", {}, {}, depth});
    }

    void search(const Value& value, const std::string& path, int depth) {
        if (rows_.size() == most_found || depth == deepest) return;
        if (has_parts(value))
            for (const Part& part : parts_of(value, path)) search(part.value, part.path, depth + 1);
        else if (has_words(path, settings_.search))
            rows_.push_back(row_for(versions_at(path), path, 0));
    }

    const Review& review_;
    const OutlineSettings& settings_;
    Versions root_;
    std::vector<OutlineRow> rows_;
};

} // namespace

std::vector<OutlineRow> outline(const Review& review, const OutlineSettings& settings) {
    return Outliner(review, settings).rows();
}

} // namespace tickreel::view
