#pragma once

#include <filesystem>
#include <memory>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// Appends frames to a new reel. Chunks are compressed and written on another thread.
class ReelWriter {
public:
    /// Replaces the file, and starts its journal.
    ReelWriter(const std::filesystem::path& path, const Header& header);
    ~ReelWriter();
    ReelWriter(const ReelWriter&) = delete;
    ReelWriter& operator=(const ReelWriter&) = delete;

    /// Call it before each step: the input then survives whatever the step does to the process.
    void journal(const TickInput& input);
    /// Replaces the last input, which has grown during its step.
    void amend_journal(const TickInput& input);

    /// Frames come in order, from tick 0. After one without a state, none has one.
    void add(const Frame& frame);

    /// Writes the ending and the index, and removes the journal.
    void finish(const Ending& ending);

private:
    class Appender;
    std::unique_ptr<Appender> appender_;
};

std::filesystem::path journal_path(const std::filesystem::path& reel);

/// Closes a reel whose writer died: the journal's inputs go into the file, then the ending.
void fold_journal(const std::filesystem::path& reel, const Ending& ending);

/// Gives a closed reel one more tick, which has no state, and another ending.
void add_fatal_tick(const std::filesystem::path& reel, const Frame& frame, const Ending& ending);

} // namespace tickreel
