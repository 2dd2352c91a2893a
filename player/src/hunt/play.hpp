#pragma once

#include <filesystem>
#include <span>
#include <tickreel/recorder/inputs.hpp>
#include <tickreel/reel/bytes.hpp>
#include <variant>

namespace tickreel::hunt {

/// One change of an input field, or one input event.
struct Cue {
    TickNumber tick = 0;
    std::variant<Assignment, InputEvent> what;

    /// Null for an event.
    [[nodiscard]] const Assignment* change() const { return std::get_if<Assignment>(&what); }
    bool operator==(const Cue&) const = default;
};

/// All that decides a run: a reel without its results.
struct Play {
    Header header;
    TickNumber ticks = 0;
    std::vector<Cue> cues; ///< In the order of their ticks.

    /// The cues of the ticks from `first` to `last`.
    [[nodiscard]] std::span<const Cue> between(TickNumber first, TickNumber last) const;
    /// The fields that have been set by the end.
    [[nodiscard]] Options held() const;

    void end_at(TickNumber last);
    /// Takes on a play whose cues come after this one's.
    void append(const Play& tail);
    /// Takes on a recorded tick, without its bookmarks.
    void append(const Frame& frame);

    bool operator==(const Play&) const = default;
};

/// Throws `Error` if the reel is damaged.
Play read_play(const std::filesystem::path& reel);
/// Writes a reel that holds only inputs.
void write_play(const std::filesystem::path& reel, const Play& play);

void put_play(Bytes& out, const Play& play);
Play read_play(ByteReader& in);

class PlayInputs final : public InputSource {
public:
    explicit PlayInputs(const Play& play) : play_(play) {}

    /// Ticks come in order, from any that is not past the first cue.
    bool next(TickNumber tick, TickInput& input) override;

private:
    const Play& play_;
    std::size_t next_ = 0;
};

} // namespace tickreel::hunt
