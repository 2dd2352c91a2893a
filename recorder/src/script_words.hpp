#pragma once

#include <string_view>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// Takes one line of a script apart. Throws `Error`.
class ScriptWords {
public:
    explicit ScriptWords(std::string_view line) : rest_(line) {}

    /// True at the end of the line, or of what is not a comment.
    bool at_end();
    /// Takes the character if it comes next.
    bool take(char mark);
    std::string word();
    Assignment assignment();

private:
    void skip(std::string_view characters);

    std::string_view rest_;
};

/// The text as a word that reads back the same.
std::string script_word(std::string_view text);

} // namespace tickreel
