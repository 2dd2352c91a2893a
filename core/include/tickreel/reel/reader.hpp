#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// Reads a reel, one chunk at a time, and then what its journal adds. Damage ends the reading: see `ending`.
class ReelReader final : public TickSource {
public:
    /// How much to decode. Each includes those before it.
    enum class Depth { inputs, events, states, scenes };

    /// Throws `Error` if the file is missing, is no reel, or is of a newer version.
    explicit ReelReader(const std::filesystem::path& path, Depth depth = Depth::states);
    ~ReelReader() override;

    [[nodiscard]] const Header& header() const override;
    const Frame* next() override;
    [[nodiscard]] const Ending& ending() const override;

    /// The frame of any tick, or null if the reel ends before it. `next` goes on from there.
    const Frame* seek(TickNumber tick);

private:
    class Cursor;
    std::unique_ptr<Cursor> cursor_;
};

/// The first tick of the last chunk in a reel that may still be growing, or nothing before it has begun.
std::optional<TickNumber> tick_written(const std::filesystem::path& path);

} // namespace tickreel
