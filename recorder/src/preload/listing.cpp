#include "preload/listing.hpp"
#include "preload/resolved.hpp"
#include <unistd.h>

namespace tickreel::preload {

Listing::Listing(DIR* folder) {
    Files::Entries types;
    std::map<std::string, ino64_t> inodes;
    while (const dirent64* entry = readdir64(folder)) {
        types[entry->d_name] = entry->d_type;
        inodes[entry->d_name] = entry->d_ino;
    }
    const int before = errno; // By which the game tells the end from a failure.
    game_files->overlay(dirfd(folder), types);
    errno = before;
    for (const auto& [name, type] : types) {
        // An inode of 0 would mean a deleted file.
        dirent64 entry{.d_ino = std::max<ino64_t>(inodes[name], 1), .d_reclen = sizeof entry, .d_type = type};
        name.copy(entry.d_name, sizeof entry.d_name - 1);
        entries_.push_back(entry);
    }
}

std::unique_ptr<Listing> list(int folder, const char* path) {
    const int file = openat(folder, Resolved(path, Files::Use::list, folder), O_DIRECTORY | O_CLOEXEC);
    DIR* const opened = file >= 0 ? fdopendir(file) : nullptr;
    if (opened == nullptr) return nullptr;
    auto listing = std::make_unique<Listing>(opened);
    closedir(opened);
    return listing;
}

} // namespace tickreel::preload
