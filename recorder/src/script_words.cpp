#include "script_words.hpp"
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

} // namespace

void ScriptWords::skip(std::string_view characters) {
    while (!rest_.empty()) {
        const std::size_t length =
            characters.find(rest_[0]) != std::string_view::npos ? 1 : invisible_length(rest_);
        if (length == 0) return;
        rest_.remove_prefix(length);
    }
}

bool ScriptWords::at_end() {
    skip(separators);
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
    if (rest_.starts_with('"')) return unquote(rest_);
    const std::string_view word = rest_.substr(0, word_length(rest_));
    if (word.empty())
        throw Error(rest_.empty()
                        ? "the line ends where a value should be"
                        : fmt::format("a name or value should come before {}", quote(rest_.substr(0, 20))));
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
