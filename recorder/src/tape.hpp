#pragma once

#include <optional>
#include <tickreel/recorder/request.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {

/// A request's reel, as it is written. When the disk is full, a person's game goes on without it.
class Tape {
public:
    /// Throws `Error` if the reel cannot be made, unless the game records by itself.
    Tape(const Request& request, const Header& header);

    // Once it is closed, these do nothing. They throw `Error` only if nobody plays.
    void journal(const TickInput& input);
    void amend_journal(const TickInput& input);
    void add(const Frame& frame);
    void finish(const Ending& ending);

    /// Gives up recording, and says why. What was written stays as it is, with its journal.
    void stop(std::string_view why);
    /// Closes and removes the reel.
    void discard();

    /// False once it is closed, and also inside a write, where a signal handler may ask.
    [[nodiscard]] bool ready() const { return writer_ && !writing_; }

private:
    template <class Write> void write(Write work);

    const Request& request_;
    std::optional<ReelWriter> writer_;
    bool writing_ = false, stopped_ = false;
};

/// Leaves the message for the runner or, failing that, prints it.
void report_error(const Request& request, std::string_view message);

} // namespace tickreel
