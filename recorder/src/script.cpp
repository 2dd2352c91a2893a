#include "script_words.hpp"
#include <fmt/format.h>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/bytes.hpp>
#include <tickreel/state/literal.hpp>

namespace tickreel {
namespace {

template <class T> T number_from(const std::string& word) {
    T number = 0;
    scalar_of(number).assign(word);
    return number;
}

/// Reads a script line by line, so that its length costs no memory.
class ScriptLines {
public:
    ScriptLines(std::istream& text, std::string name) : text_(text), name_(std::move(name)) {}

    /// Moves to the next line that has a tick, taking in `@` lines on the way. False at the end.
    bool advance() {
        try {
            while (read_line())
                if (parse(ScriptWords(line_))) return true;
            return false;
        } catch (const Error& error) {
            throw Error(at(line_number, error.what()));
        }
    }

    [[nodiscard]] std::string at(std::size_t line, std::string_view message) const {
        return fmt::format("{}:{}: {}", printable(name_), line, message);
    }

    ScriptSetup setup;
    TickInput input;
    std::size_t line_number = 0, item_count = 0;

private:
    /// A line ends with LF, CRLF or CR.
    bool read_line() {
        constexpr std::size_t longest = 1 << 20;
        std::streambuf& bytes = *text_.rdbuf();
        if (bytes.sgetc() == EOF) return false;
        ++line_number;
        line_.clear();
        for (int c = bytes.sbumpc(); c != EOF && c != '\n'; c = bytes.sbumpc()) {
            if (c == '\r' && bytes.sgetc() != '\n') break;
            if (c == '\0') throw Error("this is not a UTF-8 text file");
            if (line_.size() == longest) throw Error("the line is longer than 1 MiB");
            if (c != '\r') line_ += static_cast<char>(c);
        }
        return true;
    }

    bool parse(ScriptWords words) {
        if (words.at_end()) return false;
        if (words.take('@')) {
            parse_setup(words);
            return false;
        }
        parse_tick(words.word());
        input = {};
        for (item_count = 0; !words.at_end(); ++item_count) {
            if (words.take('!'))
                input.events.push_back({words.word()});
            else
                (input.events.empty() ? input.changes : input.events.back().fields)
                    .push_back(words.assignment());
        }
        return true;
    }

    void parse_tick(const std::string& word) {
        if (word.find_first_not_of("0123456789.") != std::string::npos)
            throw Error(fmt::format("a line starts with a tick, @ or #, not {}", quote(word.substr(0, 40))));
        // Set-up takes no input, so "from tick 0" is from the first step.
        const TickNumber tick = std::max<TickNumber>(number_from<std::uint32_t>(word), 1);
        if (tick < setup.last_line_tick)
            throw Error(fmt::format("tick {} comes after tick {}: lines go in the order of their ticks", tick,
                                    setup.last_line_tick));
        setup.last_line_tick = tick;
    }

    void parse_setup(ScriptWords& words) {
        const std::string keyword = words.word();
        if (keyword != "seed" && keyword != "ticks" && keyword != "set")
            throw Error(fmt::format("@{} is unknown: there are @seed, @set and @ticks", printable(keyword)));
        words.take('=');
        if (words.at_end()) throw Error(fmt::format("@{} needs a value", keyword));
        if (keyword == "seed") set_once(setup.seed, number_from<std::uint64_t>(words.word()), keyword);
        if (keyword == "ticks")
            set_once(setup.ticks, TickNumber{number_from<std::uint32_t>(words.word())}, keyword);
        while (keyword == "set" && !words.at_end()) {
            const Assignment option = words.assignment();
            if (setup.options.try_emplace(option.name, option.value).first->second != option.value)
                throw Error(fmt::format("@set {} was given another value above", printable(option.name)));
        }
        if (!words.at_end()) throw Error(fmt::format("@{} takes one number", keyword));
    }

    template <class T> static void set_once(std::optional<T>& slot, T value, std::string_view keyword) {
        if (slot && *slot != value) throw Error(fmt::format("@{} was given another value above", keyword));
        slot = value;
    }

    std::istream& text_;
    std::string name_, line_;
};

class ScriptInputs final : public InputSource {
public:
    ScriptInputs(std::unique_ptr<std::istream> text, std::string name)
        : text_(std::move(text)), lines_(*text_, std::move(name)), has_line_(lines_.advance()) {}

    bool next(TickNumber tick, TickInput& input) override {
        line_of_.clear();
        std::size_t items = 0;
        for (; has_line_ && lines_.setup.last_line_tick <= tick; has_line_ = lines_.advance()) {
            if (lines_.setup.last_line_tick < tick)
                throw Error(
                    lines_.at(lines_.line_number,
                              fmt::format("the script takes over at tick {}, after this line's", tick)));
            items += lines_.item_count;
            if (items > max_items)
                throw Error(lines_.at(lines_.line_number, "the tick is over the limit of 4,194,304 inputs"));
            for (Assignment& change : lines_.input.changes) {
                line_of_[change.name] = lines_.line_number;
                input.changes.push_back(std::move(change));
            }
            for (InputEvent& event : lines_.input.events) {
                line_of_.emplace('!' + event.name, lines_.line_number);
                input.events.push_back(std::move(event));
            }
        }
        return true;
    }

    [[nodiscard]] std::string blame(const BadInput& bad) const override {
        const auto line = line_of_.find(bad.field);
        return lines_.at(line != line_of_.end() ? line->second : line_of_.begin()->second, bad.what());
    }

private:
    std::unique_ptr<std::istream> text_;
    ScriptLines lines_;
    bool has_line_;
    std::map<std::string, std::size_t> line_of_;
};

} // namespace

ScriptSetup scan_script(std::istream& text, const std::string& name,
                        const std::function<void(TickNumber, const TickInput&)>& on_line) {
    ScriptLines lines(text, name);
    while (lines.advance())
        if (on_line) on_line(lines.setup.last_line_tick, lines.input);
    return lines.setup;
}

std::unique_ptr<InputSource> script_inputs(std::unique_ptr<std::istream> text, std::string name) {
    return std::make_unique<ScriptInputs>(std::move(text), std::move(name));
}

std::string script_words(const std::vector<Assignment>& assignments) {
    std::string text;
    for (const auto& [name, value] : assignments)
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", script_word(name), script_word(value));
    return text;
}

std::string script_lines(const Header& header) {
    std::string text = fmt::format("@seed {}\n", header.seed);
    for (const auto& [name, value] : header.options)
        text += fmt::format("@set {}\n", script_words({{name, value}}));
    return text;
}

std::string script_lines(TickNumber tick, const TickInput& input) {
    std::string text = input.changes.empty() ? "" : fmt::format("{} {}\n", tick, script_words(input.changes));
    for (const auto& [name, fields] : input.events)
        text += fmt::format("{} !{}{}{}\n", tick, script_word(name), fields.empty() ? "" : " ",
                            script_words(fields));
    return text;
}

} // namespace tickreel
