#pragma once

#include <span>
#include <string_view>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// Takes one line of a script apart. It rewrites the line as it goes. Throws `Error`.
class ScriptWords {
public:
    explicit ScriptWords(std::span<char> line) : line_(line), rest_(line.data(), line.size()) {}

    /// True at the end of the line, or of what is not a comment.
    bool at_end();
    /// Takes the character if it comes next.
    bool take(char mark);
    std::string word();
    Assignment assignment();

private:
    void skip(std::string_view characters);
    bool open_cell();

    std::span<char> line_;
    std::string_view rest_;
};

/// The text as a word that reads back the same.
std::string script_word(std::string_view text);

} // namespace tickreel
