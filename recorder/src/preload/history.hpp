#pragma once

#include <set>
#include <tickreel/recorder/request.hpp>

namespace tickreel::preload {

/// Larger files are known by their hash, as assets are.
inline constexpr std::uintmax_t largest_embedded_file = 8 << 20;

/// A file as it was when the recording began.
struct Original {
    enum class Kind { absent, folder, file, asset };

    Kind kind = Kind::absent;
    std::uintmax_t size = 0;
    std::optional<std::string> content;   ///< Only if the game needed it.
    std::optional<std::int64_t> modified; ///< In nanoseconds since 1970. Only if the game asked.
    bool is_locked = false;               ///< The user could not write to it, nor to its folder.
    bool is_listed = false;               ///< A folder of assets, all of whose saves are noted.
};

InputEvent existence_event(const std::string& name, const Original& file);
/// In pieces that each fit on a script's line.
std::vector<InputEvent> content_events(const std::string& name, const std::string& content);
InputEvent listed_event(const std::string& name);
InputEvent time_event(const std::string& name, std::int64_t modified);

/// What must be known of the inputs to come before the game starts. A file is embedded when it is first
/// changed, say, which may be long after it was read.
struct History {
    /// Reads through the request's reel and script. Throws `Error`.
    explicit History(const Request& request);

    std::map<std::string, Original> files;
    std::set<std::string> assets;
    /// The file events after the tick where the replay is taken over.
    std::vector<InputEvent> left_behind;
    TickNumber last_pixel_read = 0;

private:
    void take(TickNumber tick, const InputEvent& event);
};

} // namespace tickreel::preload
