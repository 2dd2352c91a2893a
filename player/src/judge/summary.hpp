#pragma once

#include <filesystem>
#include <tickreel/player/verdict.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// What one pass over a reel's inputs tells of it. The pass checks every chunk.
struct Summary {
    explicit Summary(const std::filesystem::path& reel);

    struct Bookmark {
        TickNumber tick;
        std::string name;
    };

    [[nodiscard]] TickNumber ticks() const { return std::max<TickNumber>(last_tick, 0); }
    [[nodiscard]] std::string ending_text() const;

    Header header;
    Ending ending;
    TickNumber last_tick = -1;
    std::uintmax_t bytes = 0;
    std::vector<Fact> facts;
    std::vector<BrokenInvariant> broken;
    std::vector<Bookmark> bookmarks;
};

} // namespace tickreel
