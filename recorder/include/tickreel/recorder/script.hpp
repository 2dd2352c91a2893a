#pragma once

#include <istream>
#include <optional>
#include <tickreel/recorder/inputs.hpp>

namespace tickreel {

/// What a script says of the run as a whole.
struct ScriptSetup {
    std::optional<std::uint64_t> seed;
    Options options;
    std::optional<TickNumber> ticks;
    TickNumber last_line_tick = 0;
};

/// Reads through a script. Throws an `Error` that names the file and line of the first fault.
ScriptSetup scan_script(std::istream& text, const std::string& name,
                        const std::function<void(TickNumber, const TickInput&)>& on_line = nullptr);

/// The script's inputs. Past its last line they are held for ever.
std::unique_ptr<InputSource> script_inputs(std::unique_ptr<std::istream> text, std::string name);

/// The `@seed` and `@set` lines of a set-up.
std::string script_lines(const Header& header);
/// The lines of one tick; none for an empty input.
std::string script_lines(TickNumber tick, const TickInput& input);
/// Such as `left=true name="two words"`.
std::string script_words(const std::vector<Assignment>& assignments);

} // namespace tickreel
