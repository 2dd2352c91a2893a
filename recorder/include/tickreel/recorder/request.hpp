#pragma once

#include <filesystem>
#include <optional>
#include <tickreel/reel/bytes.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// One run of a game: its set-up, and where its inputs come from. Both runners take it.
struct Request {
    /// What follows the replayed inputs. With `nobody`, the run ends there.
    enum class Driver : std::uint8_t { nobody, script, bot, person };

    Header header; ///< An empty `game` means the program's only one. The game supplies its tick rate.
    std::filesystem::path assets;

    std::filesystem::path replay; ///< A reel whose inputs come first, if any.
    std::optional<TickNumber> replay_until;

    Driver driver = Driver::nobody;
    std::filesystem::path script;
    std::string script_name; ///< As the user knows the file.
    std::optional<TickNumber> last_tick;

    /// If not empty, the folder that takes the game's own picture of each tick from `first_picture` on, as
    /// TICK.bmp.
    std::filesystem::path pictures;
    TickNumber first_picture = 0;

    Options conditions; ///< What `audit` changes. A game that does not know one ignores it.

    std::filesystem::path output;
    std::filesystem::path error_file; ///< Takes the message of an `Error`.
};

/// The environment variable that gives a child the path of its request.
inline constexpr const char* request_variable = "TICKREEL_REQUEST";

/// A file beside `error_file` which says that the error was in writing the reel, so that what was written is
/// good. It is empty, which a full disk still has room for.
inline constexpr std::string_view stopped_marker = "recording-stopped";

Bytes encode_request(const Request& request);
Request decode_request(ByteSpan bytes);

} // namespace tickreel
