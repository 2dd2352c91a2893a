#pragma once

#include <filesystem>
#include <tickreel/reel/frame.hpp>

namespace tickreel::view {

/// A moment worth a place on the timeline.
struct Mark {
    enum class Sort : std::uint8_t { bookmark, difference, breach, ending };

    Sort sort = Sort::bookmark;
    TickNumber tick = 0;
    TickNumber last = 0; ///< An invariant may stay broken.
    std::string text;
};

/// An input field or a kind of input event, tick by tick.
struct Lane {
    std::string name;
    bool is_switch = true; ///< It is only ever on or off.
    std::vector<double> levels;
};

/// What one pass over a reel's inputs and events tells the timeline.
struct Overview {
    explicit Overview(const std::filesystem::path& reel);

    Header header;
    TickNumber last_tick = 0;
    TickNumber last_state = 0; ///< A crash leaves inputs without states.
    std::vector<Mark> marks;   ///< In the order of their ticks.
    std::vector<Lane> lanes;
    std::vector<double> event_counts;
};

} // namespace tickreel::view
