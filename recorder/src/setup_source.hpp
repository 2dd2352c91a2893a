#pragma once

#include <filesystem>
#include <set>
#include <tickreel/reel/frame.hpp>
#include <tickreel/setup.hpp>

namespace tickreel {

struct Setup::Source {
    Header header;
    std::filesystem::path assets;
    std::vector<Fact> news; ///< Not yet in a frame.
    std::set<std::string> options_read, assets_read;

    /// Throws an `Error` if an option was given that the game has not read.
    void require_options_read() const;
};

} // namespace tickreel
