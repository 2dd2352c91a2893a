// `glob` and `nftw`. Inside libc they reach the disk without passing any hook.

#include "preload/listing.hpp"
#include "preload/resolved.hpp"
#include <ftw.h>
#include <glob.h>
#include <unistd.h>

using namespace tickreel::preload;
using Use = Files::Use;

namespace {

int glob_for_game(const char* pattern, int flags, int (*on_error)(const char*, int), glob64_t* found) {
    found->gl_opendir = [](const char* path) -> void* { return list(AT_FDCWD, path).release(); };
    found->gl_readdir = [](void* listing) { return static_cast<Listing*>(listing)->next(); };
    found->gl_closedir = [](void* listing) { delete static_cast<Listing*>(listing); };
    found->gl_stat = [](const char* path, struct stat64* to) {
        return stat64(Resolved(path, Use::look), to);
    };
    found->gl_lstat = [](const char* path, struct stat64* to) {
        return lstat64(Resolved(path, Use::look), to);
    };
    const int result = glob64(pattern, flags | GLOB_ALTDIRFUNC, on_error, found);
    found->gl_flags &= ~GLOB_ALTDIRFUNC;
    return result;
}

/// `nftw`, in order of name.
class Walk {
public:
    using Visit = std::function<int(const char* path, const struct stat64* status, int type, FTW* place)>;

    Walk(int flags, Visit visit) : flags_(flags), visit_(std::move(visit)) {}
    ~Walk() {
        if (has(FTW_CHDIR)) std::ignore = fchdir(start_);
        close(start_);
    }
    Walk(const Walk&) = delete;
    Walk& operator=(const Walk&) = delete;

    int from(std::string path) {
        while (path.size() > 1 && path.ends_with('/')) path.pop_back();
        const int result = enter(path, 0);
        return asks(result, FTW_SKIP_SIBLINGS) ? 0 : result;
    }

private:
    [[nodiscard]] bool has(int flag) const { return (flags_ & flag) != 0; }
    [[nodiscard]] bool asks(int result, int action) const {
        return has(FTW_ACTIONRETVAL) && result == action;
    }

    int enter(const std::string& path, int level) {
        const int result = examine(path, level);
        return asks(result, FTW_SKIP_SUBTREE) ? 0 : result;
    }

    int examine(const std::string& path, int level) {
        struct stat64 status{};
        if (status_of(start_, path.c_str(), &status, has(FTW_PHYS) ? AT_SYMLINK_NOFOLLOW : 0) != 0) {
            if (status_of(start_, path.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
                return report(path, status, FTW_SLN, level);
            return level == 0 ? -1 : report(path, status, FTW_NS, level);
        }
        if (!S_ISDIR(status.st_mode))
            return report(path, status, S_ISLNK(status.st_mode) ? FTW_SL : FTW_F, level);
        if (!folders_.emplace(status.st_dev, status.st_ino).second) return 0; // A link has led back here.
        const std::unique_ptr<Listing> listing = list(start_, path.c_str());
        if (!listing) return report(path, status, FTW_DNR, level);

        int result = has(FTW_DEPTH) ? 0 : report(path, status, FTW_D, level);
        if (result != 0) return result;
        for (const dirent64* entry = listing->next(); entry != nullptr && result == 0;
             entry = listing->next())
            if (!is_dots(*entry)) result = enter(std::filesystem::path(path) / entry->d_name, level + 1);
        if (result != 0 && !asks(result, FTW_SKIP_SIBLINGS)) return result;
        return has(FTW_DEPTH) ? report(path, status, FTW_DP, level) : 0;
    }

    int report(const std::string& path, const struct stat64& status, int type, int level) {
        FTW place{static_cast<int>(path.rfind('/') + 1), level};
        if (has(FTW_CHDIR)) {
            const std::string folder = path.substr(0, place.base) + '.';
            if (fchdir(start_) != 0 || chdir(Resolved(folder.c_str(), Use::look)) != 0) return -1;
        }
        const InHook outside(false);
        return visit_(path.c_str(), &status, type, &place);
    }

    int flags_;
    Visit visit_;
    int start_ = open(".", O_PATH | O_CLOEXEC); ///< The game may change its working folder on the way.
    std::set<std::pair<dev_t, ino64_t>> folders_;
};

/// Whether the functions without 64 in their names take the same structs.
constexpr bool has_one_layout = _DIRENT_MATCHES_DIRENT64;

template <class Status>
int walk(const char* path, int (*visit)(const char*, const Status*, int, FTW*), int flags) {
    return Walk(flags,
                [=](const char* name, const struct stat64* status, int type, FTW* place) {
                    return visit(name, reinterpret_cast<const Status*>(status), type, place);
                })
        .from(path);
}

template <class Status> int walk(const char* path, int (*visit)(const char*, const Status*, int)) {
    return Walk(0,
                [=](const char* name, const struct stat64* status, int type, FTW* /*place*/) {
                    return visit(name, reinterpret_cast<const Status*>(status),
                                 type == FTW_SLN ? FTW_NS : type);
                })
        .from(path);
}

} // namespace

extern "C" {

int glob64(const char* pattern, int flags, int (*on_error)(const char*, int), glob64_t* found) noexcept {
    PATH_HOOK_IF((flags & GLOB_ALTDIRFUNC) == 0 && CALLER_IS_GAME, glob64, pattern, flags, on_error, found);
    return glob_for_game(pattern, flags, on_error, found);
}

int glob(const char* pattern, int flags, int (*on_error)(const char*, int), glob_t* found) noexcept {
    PATH_HOOK_IF(has_one_layout && (flags & GLOB_ALTDIRFUNC) == 0 && CALLER_IS_GAME, glob, pattern, flags,
                 on_error, found);
    return glob_for_game(pattern, flags, on_error, reinterpret_cast<glob64_t*>(found));
}

int nftw64(const char* path, __nftw64_func_t visit, int most_open, int flags) {
    PATH_HOOK(nftw64, path, visit, most_open, flags);
    return walk(path, visit, flags);
}

int nftw(const char* path, __nftw_func_t visit, int most_open, int flags) {
    PATH_HOOK_IF(has_one_layout && CALLER_IS_GAME, nftw, path, visit, most_open, flags);
    return walk(path, visit, flags);
}

int ftw64(const char* path, __ftw64_func_t visit, int most_open) {
    PATH_HOOK(ftw64, path, visit, most_open);
    return walk(path, visit);
}

int ftw(const char* path, __ftw_func_t visit, int most_open) {
    PATH_HOOK_IF(has_one_layout && CALLER_IS_GAME, ftw, path, visit, most_open);
    return walk(path, visit);
}

} // extern "C"
