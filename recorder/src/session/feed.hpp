#pragma once

#include "session/sources.hpp"
#include <tickreel/state/literal.hpp>

namespace tickreel {

// Input events of the preload library's that are no device's.
inline constexpr std::string_view file_event = "file", read_pixels_event = "read_pixels";
/// Says on which empty poll a `Session` ended a tick that the game did not.
inline constexpr std::string_view wait_event = "wait";

/// One tick's input after another. Values go by name and events by tick, never by the order of the game's
/// calls, so a call more or less leaves a replay as it was. Bad input throws `Error`.
class Feed {
public:
    /// `on_growth` is called when the game has added to the tick's input.
    Feed(const Request& request, std::function<void()> on_growth);

    /// Moves to the next tick. False if the run is over.
    bool advance();

    [[nodiscard]] TickNumber tick() const { return tick_; }
    [[nodiscard]] const TickInput& input() const { return input_; }
    /// True while a person plays.
    [[nodiscard]] bool live() const { return !replay_ && !driver_; }
    [[nodiscard]] bool replaying() const { return replay_ != nullptr; }

    /// Records what the field is in the real world, unless the reel implies it already. The tick's first
    /// sample holds for all of it.
    void sample(const std::string& name, std::string value, const std::optional<std::string>& implied = {});
    /// Leaves the value as it is if the field has none.
    void load(const std::string& name, Scalar value);
    void load(const std::string& name, std::string& value);
    /// Whether the reel or script has set the field, or any under it.
    [[nodiscard]] bool is_given(const std::string& path) const;

    /// `measure()` while a person plays, and that again in the replay. For a script or the bot, `usual`.
    template <class T, class Measure> T outside(const std::string& name, T usual, Measure measure) {
        if constexpr (Number<T>) {
            if (live()) {
                T value = static_cast<T>(measure());
                sample(name, scalar_of(value).literal(), scalar_of(usual).literal());
            }
            load(name, scalar_of(usual));
        } else {
            if (live()) sample(name, measure(), usual);
            load(name, usual);
        }
        return usual;
    }

    /// Adds to the tick's input.
    void add(const TickInput& more);
    /// Adds an event of the game's own making, unless the tick has it: a replay brings it along.
    void add_once(const InputEvent& event);
    /// Passes on the keys, mouse and events that have come since the last call. `deliver` throws `BadInput`.
    void take_devices(const std::function<void(const TickInput&)>& deliver);

    /// Throws if the input has set something that the game never read.
    void require_all_read() const;

    BotChoices bot_choices;

private:
    struct Field {
        std::optional<std::string> value;
        TickNumber sampled = 0;
        TickNumber given = 0; ///< The last tick at which the reel or script set it.
        bool read = false;
    };

    void queue_devices(const TickInput& input);
    [[noreturn]] void refuse(TickNumber tick, const BadInput& bad) const;

    const Request& request_;
    std::function<void()> on_growth_;
    std::unique_ptr<InputSource> replay_, driver_;
    TickNumber tick_ = 0;
    TickInput input_;
    std::map<std::string, Field, std::less<>> fields_;
    std::vector<std::pair<TickNumber, TickInput>> untaken_;
    bool takes_devices_ = false;
};

/// True for `key.*` and `mouse.*`.
bool is_device_field(std::string_view name);

} // namespace tickreel
