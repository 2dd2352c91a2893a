#include "sim/level_file.hpp"
#include <algorithm>
#include <array>
#include <optional>
#include <tickreel/error.hpp>
#include <utility>

namespace tickreel {
namespace {

using Cells = std::vector<std::string_view>;

constexpr std::array<std::string_view, 5> column_names{"trigger", "type", "kind", "x", "y"};
/// For each cell of a line, its place in `column_names`.
using Order = std::array<std::size_t, column_names.size()>;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }
bool is_digits(std::string_view text) {
    return text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view take(std::string_view& text, std::size_t count) {
    const std::string_view taken = text.substr(0, count);
    text.remove_prefix(taken.size());
    return taken;
}

std::string_view take_line(std::string_view& text) {
    const std::string_view line = take(text, text.find_first_of("\r\n"));
    take(text, text.starts_with("\r\n") ? 2 : 1);
    return line;
}

/// A failed formula also starts with #, and must not hide its row.
bool is_comment(std::string_view text) {
    constexpr std::array failures{"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#ERROR!"};
    const auto failed = [&](const char* failure) { return text.starts_with(failure); };
    return text.starts_with("//") || (text.starts_with('#') && std::ranges::none_of(failures, failed));
}

std::string_view without_comment(std::string_view line) {
    for (std::size_t at = 0; at < line.size(); ++at)
        if (is_comment(line.substr(at))) return line.substr(0, at);
    return line;
}

/// Blanks part cells too. Two separators in a row have an empty cell between them, except at the line's ends.
Cells split(std::string_view line, char separator) {
    const std::string ends{' ', '\t', separator};
    Cells cells;
    bool after_separator = false;
    while (!line.empty()) {
        if (is_blank(line.front())) {
            take(line, 1);
        } else if (line.front() == separator) {
            take(line, 1);
            if (std::exchange(after_separator, true) && !cells.empty()) cells.emplace_back();
        } else {
            const bool quoted = line.front() == '"';
            if (quoted) take(line, 1);
            const std::string_view cell = take(line, quoted ? line.find('"') : line.find_first_of(ends));
            if (quoted) take(line, 1);
            if (!cell.empty() || !cells.empty()) cells.push_back(cell);
            after_separator = false;
        }
    }
    while (!cells.empty() && cells.back().empty()) cells.pop_back();
    return cells;
}

/// A comma is a decimal mark where semicolons, or blanks alone, already part the line into its columns.
char separator_of(std::string_view line) {
    if (line.find(';') != std::string_view::npos) return ';';
    const Cells words = split(line, ' ');
    const auto open_ended = [](std::string_view word) {
        return word.starts_with(',') || word.ends_with(',');
    };
    return words.size() == column_names.size() && std::ranges::none_of(words, open_ended) ? ' ' : ',';
}

struct Numeral {
    bool negative = false;
    std::string_view whole, mark, fraction;
};

std::optional<Numeral> numeral(std::string_view cell) {
    Numeral number{.negative = cell.starts_with('-')};
    if (number.negative || cell.starts_with('+')) take(cell, 1);
    number.whole = take(cell, cell.find_first_of(".,"));
    number.mark = take(cell, 1);
    number.fraction = cell;
    if (!is_digits(number.whole) || !is_digits(cell) || (number.whole.empty() && cell.empty())) return {};
    return number;
}

/// Whether its mark may be grouping thousands. A point does so only where semicolons part the cells.
bool is_ambiguous(const Numeral& number, char separator) {
    return (number.mark == "," || separator == ';') && number.fraction.size() == 3 && !number.whole.empty() &&
           number.whole.size() <= 3 && !number.whole.starts_with('0');
}

/// The nearest step, or nothing if it is out of range.
std::optional<Fixed> value_of(const Numeral& number) {
    std::int64_t whole = 0, fraction = 0, unit = 1;
    for (const char digit : number.whole)
        whole = std::min<std::int64_t>(whole * 10 + (digit - '0'), INT32_MAX);
    for (const char digit : number.fraction.substr(0, 13)) {
        fraction = fraction * 10 + (digit - '0');
        unit *= 10;
    }
    const std::int64_t steps = whole * Fixed::scale + (fraction * Fixed::scale + unit / 2) / unit;
    const std::int64_t raw = number.negative ? -steps : steps;
    if (Fixed::from_raw(raw).wide() != raw) return {};
    return Fixed::from_raw(raw);
}

/// A title or a header is mostly words. A spawn with a slip in it is not, and must be reported.
bool is_heading(const Cells& cells) {
    if (cells.size() == column_names.size() && numeral(cells.front()) && numeral(cells.back())) return false;
    const auto numbers = std::ranges::count_if(cells, [](auto cell) { return numeral(cell).has_value(); });
    return 2 * numbers <= std::ssize(cells);
}

/// The column that a header's cell names by its first word, or else the number of columns.
std::size_t column_named(std::string_view cell) {
    std::string word;
    for (const char letter : cell) {
        const char lower = static_cast<char>(letter | 0x20);
        if (lower < 'a' || lower > 'z') break;
        word += lower;
    }
    return static_cast<std::size_t>(std::ranges::find(column_names, word) - column_names.begin());
}

/// The order of the columns, if the heading names each once. One may go by another name.
std::optional<Order> order_in(Cells heading) {
    const auto unknown = [](std::string_view cell) { return column_named(cell) == column_names.size(); };
    if (heading.size() > column_names.size()) std::erase_if(heading, unknown);
    if (heading.size() != column_names.size()) return {};

    Order order{};
    std::ranges::transform(heading, order.begin(), column_named);
    for (std::size_t column = 0; column < order.size(); ++column) {
        if (std::ranges::count(order, column) == 1) continue;
        if (std::ranges::count(order, column_names.size()) != 1) return {};
        *std::ranges::find(order, column_names.size()) = column;
    }
    return order;
}

Spawn read_spawn(const Cells& cells, char separator, const Order& order, std::string_view file,
                 std::int32_t line) {
    if (cells.size() != column_names.size())
        refuse_line(file, line,
                    "expected five numbers (trigger, type, kind, x, y) but found " +
                        std::to_string(cells.size()) + " values; a note must start with #");

    std::array<Fixed, column_names.size()> values;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const std::string_view column = column_names[order[cell]];
        const auto refuse = [&](const char* why) {
            refuse_line(file, line, std::string(column) + " \"" + std::string(cells[cell]) + "\" " + why);
        };
        const std::optional<Numeral> number = numeral(cells[cell]);
        if (!number) refuse("is not a plain number, such as 120 or -7.5");
        if (is_ambiguous(*number, separator))
            refuse("may be thousands or a decimal; drop the mark, or write another number of decimals");
        const std::optional<Fixed> value = value_of(*number);
        if (!value) refuse("is outside the range -524288 to 524287");
        if ((column == "type" || column == "kind") && *value != value->floor())
            refuse("is not a whole number");
        values[order[cell]] = *value;
    }
    return {values[0], values[1].floor(), values[2].floor(), {values[3], values[4]}, line};
}

} // namespace

void refuse_line(std::string_view file, std::int32_t line, const std::string& why) {
    throw Error(std::string(file) + ':' + std::to_string(line) + ": " + why);
}

std::vector<Spawn> read_level_file(std::string_view text, std::string_view file) {
    if (text.find('\0') != std::string_view::npos)
        throw Error(std::string(file) + ": this is UTF-16 or not text at all; save it as CSV in UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) take(text, 3);

    std::vector<Spawn> spawns;
    Order order{0, 1, 2, 3, 4};
    for (std::int32_t line = 1; !text.empty(); ++line) {
        const std::string_view content = without_comment(take_line(text));
        const char separator = separator_of(content);
        const Cells cells = split(content, separator);
        if (cells.empty()) continue;
        if (spawns.empty() && is_heading(cells))
            order = order_in(cells).value_or(order);
        else
            spawns.push_back(read_spawn(cells, separator, order, file, line));
    }
    if (spawns.empty())
        throw Error(std::string(file) +
                    ": no line has the five numbers of a spawn (trigger, type, kind, x, y)");
    return spawns;
}

} // namespace tickreel
