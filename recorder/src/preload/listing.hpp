#pragma once

#include <deque>
#include <dirent.h>
#include <memory>
#include <string_view>

namespace tickreel::preload {

/// An open folder's files as the game sees them: with its private copies, and by name rather than in an order
/// of the disk's own.
class Listing {
public:
    /// Reads the folder to its end.
    explicit Listing(DIR* folder);

    /// Null after the last. An entry lives as long as the listing.
    dirent64* next() { return next_ < entries_.size() ? &entries_[next_++] : nullptr; }

private:
    std::deque<dirent64> entries_;
    std::size_t next_ = 0;
};

/// Whether it is `.` or `..`.
inline bool is_dots(const dirent64& entry) {
    const std::string_view name = entry.d_name;
    return name == "." || name == "..";
}

/// Null, with `errno` set, if the game's path is not that of a folder that it may read.
std::unique_ptr<Listing> list(int folder, const char* path);

} // namespace tickreel::preload
