#include "sim/level_file.hpp"
#include "sim/table_text.hpp"
#include <algorithm>
#include <array>
#include <tickreel/error.hpp>

namespace tickreel {
namespace {

using namespace table_text;

constexpr std::array<std::string_view, 5> column_names{"trigger", "type", "kind", "x", "y"};
constexpr std::size_t columns = column_names.size();

struct Layout {
    std::array<std::size_t, columns> cell_of{0, 1, 2, 3, 4}; ///< For each of `column_names`.
    std::size_t width = columns;
    /// Set by a header with further columns. Those may hold blanks, so then only this parts cells.
    std::optional<char> separator;
};

/// A comma is a decimal mark where semicolons, or blanks alone, already part the line into its columns.
char separator_of(std::string_view line) {
    if (line.find(';') != std::string_view::npos) return ';';
    const Cells words = split_loosely(line, ' ');
    const auto open_ended = [](std::string_view word) {
        return word.starts_with(',') || word.ends_with(',');
    };
    if (words.size() != columns || std::ranges::any_of(words, open_ended)) return ',';
    return line.find('\t') == std::string_view::npos ? ' ' : '\t';
}

bool is_number(std::string_view cell) { return Numeral::read(cell).has_value(); }

/// A title or a header is mostly words. A spawn with a slip in it is not, and must be reported.
bool is_heading(const Cells& cells) {
    if (cells.size() == columns && is_number(cells.front()) && is_number(cells.back())) return false;
    return 2 * std::ranges::count_if(cells, is_number) <= std::ssize(cells);
}

/// The column that a header's cell names by its first word, or else `columns`.
std::size_t column_named(std::string_view cell) {
    std::string word;
    for (const char letter : cell) {
        const char lower = static_cast<char>(letter | 0x20);
        if (lower < 'a' || lower > 'z') break;
        word += lower;
    }
    return static_cast<std::size_t>(std::ranges::find(column_names, word) - column_names.begin());
}

/// Nothing unless each column is named once. One may go by another name, if no other cell does.
std::optional<Layout> layout_named(const Cells& header) {
    std::vector<std::size_t> named(header.size());
    std::ranges::transform(header, named.begin(), column_named);
    Layout layout{.width = header.size()};
    for (std::size_t column = 0; column < columns; ++column) {
        const std::size_t name = std::ranges::count(named, column) == 0 ? columns : column;
        if (std::ranges::count(named, name) != 1) return {};
        const auto cell = std::ranges::find(named, name);
        *cell = column;
        layout.cell_of[column] = static_cast<std::size_t>(cell - named.begin());
    }
    return layout;
}

std::optional<Layout> layout_in(std::string_view heading) {
    for (const char separator : {';', ',', '\t'}) {
        const Cells cells = split_at(heading, separator);
        std::optional<Layout> layout = layout_named(cells);
        if (!layout || std::ssize(cells) - std::ranges::count(cells, "") == std::ssize(column_names))
            continue;
        layout->separator = separator;
        return layout;
    }
    Cells words = split_loosely(heading, separator_of(heading));
    if (words.size() > columns) std::erase_if(words, [](auto word) { return column_named(word) == columns; });
    return layout_named(words);
}

/// Whether a heading that is no header still says that the columns are not in their usual order, as `pos_y`
/// before `pos_x` does.
bool hints_at_other_order(const Cells& heading) {
    for (std::size_t place = 0; heading.size() == columns && place < columns; ++place) {
        const std::string_view cell = heading[place];
        const std::size_t first = column_named(cell),
                          last = column_named(cell.substr(cell.find_last_of(" _.-") + 1));
        if (first != place && last != place && std::min(first, last) != columns) return true;
    }
    return false;
}

Spawn read_spawn(Cells cells, char separator, const Layout& layout, std::string_view file,
                 std::int32_t line) {
    if (layout.separator && cells.size() < layout.width) cells.resize(layout.width);
    if (cells.size() != layout.width) {
        const std::string wanted = layout.separator
                                       ? "the header's " + std::to_string(layout.width) + " cells"
                                       : "five numbers (trigger, type, kind, x, y)";
        refuse_line(file, line,
                    "expected " + wanted + " but found " + std::to_string(cells.size()) +
                        "; a note must start with #");
    }

    std::array<Fixed, columns> values;
    for (std::size_t column = 0; column < columns; ++column) {
        const std::string_view name = column_names[column], cell = cells[layout.cell_of[column]];
        const auto refuse = [&](const char* why) {
            refuse_line(file, line, std::string(name) + " \"" + std::string(cell) + "\" " + why);
        };
        const std::optional<Numeral> number = Numeral::read(cell);
        if (!number) refuse("is not a plain number, such as 120 or -7.5");
        // Where a point groups thousands, spreadsheets part cells by semicolons or tabs.
        if (number->looks_grouped() && (number->mark == "," || separator == ';' || separator == '\t'))
            refuse("may be thousands or a decimal; drop the mark, or write another number of decimals");
        const std::optional<Fixed> value = number->value();
        if (!value) refuse("is outside the range -524288 to 524287");
        if ((name == "type" || name == "kind") && *value != value->floor()) refuse("is not a whole number");
        values[column] = *value;
    }
    return {values[0], values[1].floor(), values[2].floor(), {values[3], values[4]}, line};
}

/// Only notes and titles have other letters, and each becomes a question mark.
std::string ascii_of_utf16(std::string_view text) {
    const std::size_t low = text.starts_with('\xFF') ? 0 : 1;
    std::string ascii;
    for (std::size_t at = 2; at + 1 < text.size(); at += 2)
        ascii += text[at + 1 - low] == 0 && (text[at + low] & 0x80) == 0 ? text[at + low] : '?';
    return ascii;
}

} // namespace

void refuse_line(std::string_view file, std::int32_t line, const std::string& why) {
    throw Error(std::string(file) + ':' + std::to_string(line) + ": " + why);
}

std::vector<Spawn> read_level_file(std::string_view text, std::string_view file) {
    if (text.size() > 16 << 20) throw Error(std::string(file) + ": it is over the limit of 16 MiB");
    const bool is_utf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    const std::string narrowed = is_utf16 ? ascii_of_utf16(text) : "";
    if (is_utf16) text = narrowed;
    if (text.find('\0') != std::string_view::npos)
        throw Error(std::string(file) + ": it has a NUL byte, so it is not text; save it as UTF-8");
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);

    std::vector<Spawn> spawns;
    std::optional<Layout> header;
    std::int32_t unclear_line = 0;
    for (std::int32_t line = 1; !text.empty(); ++line) {
        const std::string_view content = take_line(text);
        if (content.size() > 1 << 16) refuse_line(file, line, "the line is over the limit of 64 KiB");
        const Layout layout = header.value_or(Layout{});
        const char separator = layout.separator.value_or(separator_of(content));
        const Cells cells =
            layout.separator ? split_at(content, separator) : split_loosely(content, separator);
        if (cells.empty()) continue;
        if (spawns.empty() && !header && is_heading(cells)) {
            header = layout_in(content);
            unclear_line = !header && hints_at_other_order(cells) ? line : 0;
        } else if (!spawns.empty() || std::ranges::any_of(cells, is_number)) { // Else it is a row of units.
            if (unclear_line != 0)
                refuse_line(
                    file, unclear_line,
                    "the columns seem to be in another order: call them trigger, type, kind, x and y");
            spawns.push_back(read_spawn(cells, separator, layout, file, line));
        }
    }
    if (spawns.empty())
        throw Error(std::string(file) +
                    ": no line has the five numbers of a spawn (trigger, type, kind, x, y)");
    return spawns;
}

} // namespace tickreel
