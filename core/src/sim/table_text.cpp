#include "sim/table_text.hpp"
#include <algorithm>
#include <array>
#include <string>

namespace tickreel::table_text {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

/// Takes the first letter if it is one of `letters`.
std::string_view take_one(std::string_view& text, std::string_view letters) {
    return take(text, text.substr(0, 1).find_first_of(letters) == 0 ? 1 : 0);
}

std::string_view take_digits(std::string_view& text) {
    return take(text, text.find_first_not_of("0123456789"));
}

std::string_view trimmed(std::string_view text, std::string_view letters) {
    take(text, text.find_first_not_of(letters));
    return text.substr(0, text.find_last_not_of(letters) + 1);
}

/// A failed formula also starts with #, and must not hide its row.
bool is_comment(std::string_view text) {
    constexpr std::array failures{"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#ERROR!"};
    const auto failed = [&](const char* failure) { return text.starts_with(failure); };
    return text.starts_with("//") || (text.starts_with('#') && std::ranges::none_of(failures, failed));
}

/// The pieces between those `separators` that are not in quotes.
Cells pieces(std::string_view line, std::string_view separators) {
    Cells found;
    bool quoted = false;
    std::size_t start = 0;
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (line[at] == '"') quoted = !quoted;
        if (quoted || separators.find(line[at]) == std::string_view::npos) continue;
        found.push_back(line.substr(start, at - start));
        start = at + 1;
    }
    found.push_back(line.substr(start));
    return found;
}

Cells unquoted(Cells cells) {
    for (std::string_view& cell : cells) cell = trimmed(cell, " \t\"");
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

} // namespace

std::string_view take_line(std::string_view& text) {
    const std::string_view line = take(text, text.find_first_of("\r\n"));
    take(text, text.starts_with("\r\n") ? 2 : 1);
    for (std::size_t at = 0; at < line.size(); ++at)
        if (is_comment(line.substr(at))) return line.substr(0, at);
    return line;
}

Cells split_at(std::string_view line, char separator) { return unquoted(pieces(line, {&separator, 1})); }

Cells split_loosely(std::string_view line, char separator) {
    Cells cells;
    for (const std::string_view piece : pieces(line, {&separator, 1})) {
        const std::size_t before = cells.size();
        for (const std::string_view word : pieces(piece, blanks))
            if (!word.empty()) cells.push_back(word);
        if (cells.size() == before && blanks.find(separator) == std::string_view::npos) cells.emplace_back();
    }
    cells = unquoted(std::move(cells));
    cells.erase(cells.begin(), std::ranges::find_if_not(cells, [](auto cell) { return cell.empty(); }));
    return cells;
}

std::optional<Numeral> Numeral::read(std::string_view cell) {
    Numeral number{take_one(cell, "+-") == "-", take_digits(cell), take_one(cell, ".,"), take_digits(cell)};
    if (!take_one(cell, "eE").empty()) {
        const int sign = take_one(cell, "+-") == "-" ? -1 : 1;
        const std::string_view digits = take_digits(cell);
        if (digits.empty() || digits.size() > 3) return {};
        number.exponent = sign * std::stoi(std::string(digits));
    }
    if (!cell.empty() || (number.whole.empty() && number.fraction.empty())) return {};
    return number;
}

bool Numeral::looks_grouped() const {
    return !exponent && fraction.size() == 3 && !whole.empty() && whole.size() <= 3 &&
           !whole.starts_with('0');
}

std::optional<Fixed> Numeral::value() const {
    const std::string digits = std::string(whole).append(fraction);
    const auto digit = [&](std::int64_t at) {
        return at >= 0 && at < std::ssize(digits) ? digits[static_cast<std::size_t>(at)] - '0' : 0;
    };
    const std::int64_t point = std::ssize(whole) + exponent.value_or(0);

    std::int64_t units = 0, part = 0, parts = 1;
    for (std::int64_t at = 0; at < point; ++at)
        units = std::min<std::int64_t>(units * 10 + digit(at), INT32_MAX);
    // Half a step has this many decimals, so no later one can change the rounding.
    for (int at = 0; at <= Fixed::fraction_bits; ++at, parts *= 10) part = part * 10 + digit(point + at);

    const std::int64_t steps = units * Fixed::scale + (part * Fixed::scale + parts / 2) / parts;
    const std::int64_t raw = negative ? -steps : steps;
    if (Fixed::from_raw(raw).wide() != raw) return {};
    return Fixed::from_raw(raw);
}

} // namespace tickreel::table_text
