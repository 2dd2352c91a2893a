#pragma once

#include <tickreel/reel/frame.hpp>

namespace tickreel {

/// What a run has shown of itself, other than its states.
struct RunLog {
    Header header;
    std::map<std::pair<Fact::Topic, std::string>, std::string> facts;
    TickNumber last_tick = -1;
    TickNumber last_state = -1;

    void add(const Frame& frame);
};

/// What has changed round the game: assets, options, input fields. If the runs differ, these are the
/// suspects.
std::vector<std::string> circumstances(const RunLog& expected, const RunLog& actual, bool runs_differ);

/// The first few, and a count of the rest.
std::string first_few(const std::vector<std::string>& names);

} // namespace tickreel
