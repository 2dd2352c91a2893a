// The `rename` family.

#include "preload/listing.hpp"
#include "preload/resolved.hpp"

using namespace tickreel::preload;
using Use = Files::Use;

namespace {

struct Place {
    int folder;
    const char* path;

    [[nodiscard]] std::string path_of(const dirent64& child) const {
        return std::string(path) + '/' + child.d_name;
    }
    [[nodiscard]] Resolved resolve(Use use) const { return {path, use, folder}; }
};

/// A folder's files move with it, so each is noted under both of its names. Gives the use that is made of
/// `to`: only a file can overwrite a file.
Use prepare_move(const Place& from, const Place& to) {
    struct stat64 status{};
    if (fstatat64(from.folder, from.resolve(Use::update), &status, AT_SYMLINK_NOFOLLOW) != 0)
        return Use::look;
    if (!S_ISDIR(status.st_mode) || to.path == nullptr) return Use::replace;
    const std::unique_ptr<Listing> listing = list(from.folder, from.path);
    while (const dirent64* entry = listing ? listing->next() : nullptr) {
        if (is_dots(*entry)) continue;
        const std::string source = from.path_of(*entry), target = to.path_of(*entry);
        game_files->resolve(to.folder, target.c_str(), Use::update);
        prepare_move({from.folder, source.c_str()}, {to.folder, target.c_str()});
    }
    return Use::update;
}

int move(const Place& from, const Place& to, unsigned flags) {
    const Use use = prepare_move(from, to);
    if ((flags & RENAME_EXCHANGE) != 0) prepare_move(to, from);
    const Resolved source = from.resolve(Use::update);
    const bool may_overwrite = (flags & RENAME_NOREPLACE) == 0;
    return renameat2(from.folder, source, to.folder, to.resolve(may_overwrite ? use : Use::create), flags);
}

} // namespace

extern "C" {

int rename(const char* from, const char* to) noexcept {
    PATH_HOOK(rename, from, to);
    return move({AT_FDCWD, from}, {AT_FDCWD, to}, 0);
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
    PATH_HOOK(renameat, from_folder, from, to_folder, to);
    return move({from_folder, from}, {to_folder, to}, 0);
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) noexcept {
    PATH_HOOK(renameat2, from_folder, from, to_folder, to, flags);
    return move({from_folder, from}, {to_folder, to}, flags);
}

} // extern "C"
