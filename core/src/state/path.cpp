#include "state/subscripts.hpp"
#include <algorithm>
#include <charconv>
#include <tickreel/state/path.hpp>
#include <utility>

namespace tickreel {
namespace {

/// Takes the step off the front of the path, if the path starts with the whole of it.
bool take(std::string_view& path, std::string_view step) {
    if (!path.starts_with(step)) return false;
    const std::string_view rest = path.substr(step.size());
    if (!rest.empty() && rest[0] != '.' && rest[0] != '[') return false;
    path = rest.substr(rest.starts_with('.') ? 1 : 0);
    return true;
}

/// The same for a step such as `[id=17]`, which opens with `[id=`.
std::optional<std::int64_t> take_number(std::string_view& path, std::string_view opening) {
    if (!path.starts_with(opening)) return {};
    std::int64_t number = 0;
    const auto [end, error] =
        std::from_chars(path.data() + opening.size(), path.data() + path.size(), number);
    std::string_view rest = path.substr(static_cast<std::size_t>(end - path.data()));
    if (error != std::errc() || !take(rest, "]")) return {};
    path = rest;
    return number;
}

std::optional<Value> take_member(const Value& record, std::string_view& path) {
    // A name may have dots in it, so the longest that fits is the one.
    std::optional<Value> found;
    const std::string_view whole = path;
    for (const Field& member : record.field().members) {
        std::string_view rest = whole;
        if (!take(rest, printable(member.name)) || rest.size() >= path.size()) continue;
        found = record.at(member);
        path = rest;
    }
    return found;
}

std::optional<Value> take_row(const Value& sequence, std::string_view& path) {
    Subscripts rows(sequence);
    // Positions and whole ids need no text to be made, which matters to a plot of every tick.
    if (rows.basis() == Subscripts::Basis::position || rows.basis() == Subscripts::Basis::id) {
        if (const auto position = take_number(path, "["))
            return static_cast<std::size_t>(*position) < rows.size() ? std::optional(rows.content(*position))
                                                                     : std::nullopt;
    }
    if (const auto id = rows.basis() == Subscripts::Basis::id ? take_number(path, "[id=") : std::nullopt) {
        const Numeral wanted{Kind::i64, 0, static_cast<std::uint64_t>(*id)};
        for (std::size_t i = 0; i < rows.size(); ++i)
            if (const Value key = *rows.key(i); is_number(key.kind()) && key.number() == wanted)
                return rows.content(i);
        return {};
    }
    for (std::size_t i = 0; i < rows.size(); ++i)
        if (take(path, rows.text(i))) return rows.content(i);
    return {};
}

class Agreement {
public:
    bool holds(const Value& first, const Value& second) {
        const Nesting nesting(depth_);
        const Value a = content_of(first), b = content_of(second);
        if (a.label() != b.label()) return false;
        if (is_number(a.kind())) return is_number(b.kind()) && a.number() == b.number();
        if (is_sequence(a.kind())) return is_sequence(b.kind()) && of_rows(a.items(), b.items());
        if (a.kind() != b.kind()) return false;
        if (a.kind() == Kind::text) return a.text() == b.text();
        return a.kind() == Kind::record ? of_members(a, b) : of_aliases(a, b);
    }

private:
    bool of_rows(const Items& a, const Items& b) {
        if (a.size() != b.size()) return false;
        for (std::size_t i = 0; i < a.size(); ++i)
            if (!holds(a[i], b[i])) return false;
        return true;
    }

    bool of_members(const Value& a, const Value& b) {
        const std::vector<Field>& others = b.field().members;
        for (std::size_t i = 0; i < a.member_count(); ++i) {
            const std::string& name = a.field().members[i].name;
            const auto other = i < others.size() && others[i].name == name
                                   ? others.begin() + static_cast<std::ptrdiff_t>(i)
                                   : std::ranges::find(others, name, &Field::name);
            if (other != others.end() && !holds(a.member(i), b.at(*other))) return false;
        }
        return true;
    }

    bool of_aliases(const Value& a, const Value& b) {
        const std::optional<Value> x = a.id(), y = b.id();
        return x && y ? holds(*x, *y) : a.is_alias() == b.is_alias();
    }

    std::size_t depth_ = 0;
};

} // namespace

Value content_of(Value value) {
    while (is_pointer(value.kind()) && !value.is_alias() && value.target()) value = *value.target();
    return value;
}

std::vector<Part> parts_of(const Value& value, std::string_view path, std::size_t most) {
    const Value whole = content_of(value);
    std::vector<Part> parts;
    if (is_sequence(whole.kind())) {
        Subscripts rows(whole);
        for (std::size_t i = 0; i < std::min(rows.size(), most); ++i)
            parts.push_back({std::string(path) + rows.text(i), rows.content(i)});
        return parts;
    }
    for (std::size_t i = 0; i < std::min(whole.member_count(), most); ++i) {
        parts.push_back({std::string(path), whole.member(i)});
        append_member(parts.back().path, whole.field().members[i].name);
    }
    return parts;
}

std::optional<Value> find_field(const Value& root, std::string_view path) {
    std::optional<Value> value = root;
    while (value && !path.empty()) {
        const Value whole = content_of(*value);
        value = is_sequence(whole.kind()) ? take_row(whole, path) : take_member(whole, path);
    }
    return value;
}

std::string pattern_of(std::string_view path) {
    std::string pattern;
    bool in_subscript = false;
    for (const char c : path) {
        if (c == ']') in_subscript = false;
        if (!in_subscript) pattern += c;
        if (c == '[' && !std::exchange(in_subscript, true)) pattern += '*';
    }
    return pattern;
}

bool lies_in(std::string_view path, std::string_view outer) { return take(path, outer); }

bool agree(const Value& a, const Value& b) { return Agreement().holds(a, b); }

} // namespace tickreel
