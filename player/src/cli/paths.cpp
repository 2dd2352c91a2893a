#include "cli/paths.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>

namespace tickreel {

namespace fs = std::filesystem;

std::vector<fs::path> reels_under(const fs::path& path) {
    std::vector<fs::path> reels;
    if (fs::is_directory(path))
        for (const fs::directory_entry& entry :
             fs::recursive_directory_iterator(path, fs::directory_options::follow_directory_symlink))
            if (entry.path().extension() == ".reel" && !entry.is_directory()) reels.push_back(entry.path());
    std::ranges::sort(reels);
    return reels.empty() ? std::vector{path} : reels;
}

void require_free(const fs::path& output, bool force) {
    if (fs::exists(output) && !fs::is_regular_file(output))
        throw Error(fmt::format("{} is not a file", shown(output)));
    if (fs::exists(fs::symlink_status(output)) && !force)
        throw Error(fmt::format("{} exists: give --force to replace it", shown(output)));
}

} // namespace tickreel
