#pragma once

#include "cli/command.hpp"
#include <map>
#include <set>

namespace tickreel {

/// The folder that `verify --report` fills.
class Report {
public:
    Report(const Invocation& invocation, const Runner& runner, const ReplaySettings& settings,
           std::filesystem::path folder);

    /// Writes a failure's actual reel and its page, and returns the page's path. If either cannot be made
    /// from the run, the verdict gets a note, and the path is empty.
    std::filesystem::path add(Verdict& verdict);
    void write_index(std::span<const Verdict> verdicts) const;

private:
    /// Goldens of one name in several folders are numbered.
    std::string unused_name(const std::filesystem::path& golden);
    void record_actual(const std::filesystem::path& golden, const std::filesystem::path& reel) const;

    const Invocation& invocation_;
    const Runner& runner_;
    const ReplaySettings& settings_;
    std::filesystem::path folder_;
    std::set<std::string> names_{"index"};
    std::map<std::string, std::string> pages_;
};

} // namespace tickreel
