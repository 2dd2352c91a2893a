#include "script_words.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view separators = " \t,;"; // Spreadsheets save columns with any of these.
constexpr std::string_view word_ends = " \t,;=#\"";

/// The length of the no-break space, zero-width space or byte order mark that the text starts with, or 0.
std::size_t invisible_length(std::string_view text) {
    for (const std::string_view invisible : {"\xC2\xA0", "\xE2\x80\x8B", "\xEF\xBB\xBF"})
        if (text.starts_with(invisible)) return invisible.size();
    return 0;
}

std::size_t word_length(std::string_view text) {
    std::size_t length = 0;
    while (length < text.size() && word_ends.find(text[length]) == std::string_view::npos &&
           invisible_length(text.substr(length)) == 0)
        ++length;
    return length;
}

/// Whether the text starts with a name in quotes, and not with a cell that a spreadsheet has quoted.
bool starts_quoted_name(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    const std::size_t next = text.find_first_not_of(blanks, end + 1);
    return next != std::string_view::npos && text[next] == '=';
}

/// An older code page's accents would reach the game as other text.
void require_utf8(std::string_view written) {
    std::string letters(written);
    std::ranges::replace_if(letters, [](char c) { return (c & 0x80) == 0; }, ' ');
    if (printable(letters) != letters)
        throw Error(
            fmt::format("{} is not plain UTF-8: save the script as UTF-8, or write such bytes as \\xNN",
                        printable(written.substr(0, 40))));
}

} // namespace

void ScriptWords::skip(std::string_view characters) {
    while (!rest_.empty()) {
        const std::size_t length =
            characters.find(rest_[0]) != std::string_view::npos ? 1 : invisible_length(rest_);
        if (length == 0) return;
        rest_.remove_prefix(length);
    }
}

/// Takes a cell out of its quotes, in which a quote is doubled.
bool ScriptWords::open_cell() {
    if (!rest_.starts_with('"') || starts_quoted_name(rest_)) return false;
    std::string cell;
    for (rest_.remove_prefix(1); !rest_.starts_with('"') || rest_.starts_with(R"("")");) {
        if (rest_.empty()) throw Error("a quote is not closed");
        cell += rest_[0];
        rest_.remove_prefix(rest_[0] == '"' ? 2 : 1);
    }
    cell += ' '; // In place of the closing quote.
    const std::span<char> rest = line_.last(cell.size() + rest_.size() - 1);
    std::ranges::copy(cell, rest.begin());
    rest_ = {rest.data(), rest.size()};
    return true;
}

bool ScriptWords::at_end() {
    do skip(separators);
    while (open_cell());
    for (const std::string_view failure :
         {"#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#ERROR!"})
        if (rest_.starts_with(failure))
            throw Error(fmt::format("{} is a formula that has failed, not a comment", failure));
    return rest_.empty() || rest_[0] == '#';
}

bool ScriptWords::take(char mark) {
    skip(blanks);
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
}

std::string ScriptWords::word() {
    skip(blanks);
    if (const std::string_view written = rest_; written.starts_with('"')) {
        std::string text = unquote(rest_);
        require_utf8(written.substr(0, written.size() - rest_.size()));
        return text;
    }
    const std::string_view word = rest_.substr(0, word_length(rest_));
    if (word.empty())
        throw Error(rest_.empty()
                        ? "the line ends where a value should be"
                        : fmt::format("a name or value should come before {}", quote(rest_.substr(0, 20))));
    require_utf8(word);
    rest_.remove_prefix(word.size());
    return std::string(word);
}

Assignment ScriptWords::assignment() {
    std::string name = word();
    if (!take('='))
        throw Error(
            fmt::format("{} is not field=value (a decimal takes a point, and text with spaces takes quotes)",
                        quote(name)));
    return {std::move(name), word()};
}

std::string script_word(std::string_view text) {
    const bool plain =
        !text.empty() && word_length(text) == text.size() && text[0] != '!' && printable(text) == text;
    return plain ? std::string(text) : quote(text);
}

} // namespace tickreel
