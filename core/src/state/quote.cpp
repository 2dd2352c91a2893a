#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

/// The length of the character at the front, or 0 if it is a control character or not UTF-8.
std::size_t printable_length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return lead >= 0x20 && lead != 0x7F ? 1 : 0;
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length < 2 || length > 4 || length > text.size()) return 0;
    char32_t code = lead & (0x7FU >> length);
    for (const char c : text.substr(1, length - 1)) {
        if ((c & 0xC0) != 0x80) return 0;
        code = code << 6 | static_cast<char32_t>(c & 0x3F);
    }
    const char32_t least = length == 2 ? 0xA0 : length == 3 ? 0x800 : 0x10000;
    const bool is_character =
        code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF;
    // These end a line, or turn the rest of it round.
    const bool steers = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return code >= least && is_character && !steers ? length : 0;
}

/// CI services take `##[` and `##vso[` anywhere in their log for a command, and `::` at the start of a line.
/// A subscript may follow the text.
bool starts_ci_command(std::string_view text, bool starts_line) {
    return text == "##" || text.starts_with("##[") || text.starts_with("##vso") ||
           (starts_line && text.starts_with("::"));
}

void append_escaped(std::string& out, std::string_view text, std::string_view also) {
    for (bool starts_line = out.empty(); !text.empty();) {
        const std::size_t length = starts_ci_command(text, starts_line) ? 0 : printable_length(text);
        if (text[0] > ' ' && text[0] <= '~') starts_line = false;
        if (also.find(text[0]) != std::string_view::npos) out += '\\';
        if (length != 0)
            out += text.substr(0, length);
        else if (text[0] == '\n')
            out += "\\n";
        else if (text[0] == '\t')
            out += "\\t";
        else
            out += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
        text.remove_prefix(length != 0 ? length : 1);
    }
}

/// Takes what follows a backslash off the front.
char take_escape(std::string_view& rest) {
    const char mark = rest[0];
    rest.remove_prefix(1);
    if (mark == '"' || mark == '\\') return mark;
    if (mark == 'n') return '\n';
    if (mark == 't') return '\t';
    unsigned char byte = 0;
    const std::string digits(rest.substr(0, 2));
    if (mark != 'x' || digits.size() < 2 ||
        std::from_chars(digits.data(), digits.data() + 2, byte, 16).ptr != digits.data() + 2)
        throw Error(R"(a backslash in quotes starts \\, \", \n, \t or \xNN)");
    rest.remove_prefix(2);
    return static_cast<char>(byte);
}

} // namespace

std::string quote(std::string_view text) {
    std::string out = "\"";
    append_escaped(out, text, R"("\)");
    return out += '"';
}

std::string printable(std::string_view text) {
    // A dump asks this of every field's name.
    if (std::ranges::all_of(text, [](char c) { return c > ':' && c <= '~'; })) return std::string(text);
    std::string out;
    append_escaped(out, text, {});
    return out;
}

std::string unquote(std::string_view& rest) {
    std::string text;
    for (rest.remove_prefix(1); !rest.empty();) {
        const char c = rest[0];
        rest.remove_prefix(1);
        if (c == '"') return text;
        text += c == '\\' && !rest.empty() ? take_escape(rest) : c;
    }
    throw Error("a quote is not closed");
}

} // namespace tickreel
