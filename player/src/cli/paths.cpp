#include "cli/paths.hpp"
#include "run/scratch.hpp"
#include <fmt/format.h>
#include <set>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>

namespace tickreel {

namespace fs = std::filesystem;

namespace {

bool is_golden(const fs::path& file) {
    return file.extension() == ".reel" && !file.string().ends_with(actual_reel_suffix);
}

/// Links are followed, but into no folder twice. One that leads nowhere may stand for a folder of goldens, so
/// it is listed, to fail.
void search(const fs::path& folder, std::set<fs::path>& entered, std::vector<fs::path>& reels) {
    if (!entered.insert(fs::canonical(folder)).second) return;
    for (const fs::directory_entry& entry :
         std::set<fs::directory_entry>(fs::directory_iterator(folder), {})) {
        if (entry.is_directory())
            search(entry.path(), entered, reels);
        else if (is_golden(entry.path()) || (!entry.path().has_extension() && !entry.exists()))
            reels.push_back(entry.path());
    }
}

} // namespace

std::vector<fs::path> reels_under(const fs::path& path) {
    std::vector<fs::path> reels;
    if (std::set<fs::path> entered; fs::is_directory(path)) search(path, entered, reels);
    return reels.empty() ? std::vector{path} : reels;
}

void make_folder(const fs::path& folder) {
    std::error_code trouble;
    fs::create_directories(folder, trouble);
    if (trouble) throw Error(fmt::format("cannot make the folder {}: {}", shown(folder), trouble.message()));
    const Scratch trial(folder);
}

void require_free(const fs::path& output, bool force) {
    if (fs::exists(output) && !fs::is_regular_file(output))
        throw Error(fmt::format("{} is not a file", shown(output)));
    if (fs::exists(fs::symlink_status(output)) && !force)
        throw Error(fmt::format("{} exists: give --force to replace it", shown(output)));
}

} // namespace tickreel
