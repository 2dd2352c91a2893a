// Calls that open, make or change a file by its path, on any thread.

#include "preload/resolved.hpp"
#include <SDL.h>
#include <atomic>
#include <cstdarg>
#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/time.h>
#include <sys/xattr.h>
#include <unistd.h>
#include <utime.h>

using namespace tickreel::preload;
using Use = Files::Use;

namespace {

Use use_of(int flags) {
    if ((flags & O_CREAT) != 0 && (flags & O_EXCL) != 0) return Use::create;
    if ((flags & O_TRUNC) != 0) return Use::replace;
    return (flags & O_ACCMODE) == O_RDONLY && (flags & O_CREAT) == 0 ? Use::read : Use::update;
}

Use use_of(std::string_view mode) {
    if (!mode.starts_with('r') && mode.find('x') != std::string_view::npos) return Use::create;
    if (mode.starts_with('w')) return Use::replace;
    return mode.starts_with('r') && mode.find('+') == std::string_view::npos ? Use::read : Use::update;
}

Use use_of_times(const void* times) { return times != nullptr ? Use::retime : Use::update; }

/// A relative target starts from the link's own folder.
std::string link_target(const char* target, int folder, const char* link) {
    const std::string whole = std::filesystem::path(link).parent_path() / target;
    const std::string resolved = game_files->resolve(folder, whole.c_str(), Use::update);
    return resolved == whole ? target : resolved;
}

/// libc's would make the real file, under a name that differs each time. `make` fails if its path is taken.
template <class Make> int make_temporary(char* pattern, int suffix, Make make) {
    static std::atomic<unsigned> made = 0;
    const std::string_view text = pattern;
    const auto end = std::ssize(text) - suffix;
    if (suffix < 0 || end < 0 || !text.substr(0, end).ends_with("XXXXXX")) {
        errno = EINVAL;
        return -1;
    }
    while (true) {
        fmt::format_to(pattern + end - 6, "{:06}", ++made % 1000000);
        const int result = make(Resolved(pattern, Use::create));
        if (result >= 0 || errno != EEXIST) return result;
    }
}

int open_temporary(char* pattern, int suffix, int flags) {
    return make_temporary(pattern, suffix, [&](const char* path) {
        return open(path, flags | O_RDWR | O_CREAT | O_EXCL, 0600);
    });
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define FILE_HOOK(Result, name, signature, arguments, resolved)                                              \
    Result name signature {                                                                                  \
        PATH_HOOK(name, UNPACK arguments);                                                                   \
        return name resolved;                                                                                \
    }

#define OPEN_HOOK(name, parameters, arguments, folder)                                                       \
    int name(UNPACK parameters const char* path, int flags, ...) {                                           \
        va_list rest;                                                                                        \
        va_start(rest, flags);                                                                               \
        const mode_t mode = __OPEN_NEEDS_MODE(flags) ? va_arg(rest, mode_t) : 0;                             \
        va_end(rest);                                                                                        \
        PATH_HOOK(name, UNPACK arguments path, flags, mode);                                                 \
        return name(UNPACK arguments Resolved(path, use_of(flags), folder), flags, mode);                    \
    }

#define TEMPORARY_HOOK(name, signature, arguments, suffix, flags)                                            \
    int name signature {                                                                                     \
        PATH_HOOK(name, UNPACK arguments);                                                                   \
        return open_temporary(p, suffix, flags);                                                             \
    }

/// Each of these comes under two names.
#define FILE_HOOKS(SIXTY_FOUR)                                                                               \
    OPEN_HOOK(open##SIXTY_FOUR, (), (), AT_FDCWD)                                                            \
    OPEN_HOOK(openat##SIXTY_FOUR, (int at, ), (at, ), at)                                                    \
    FILE_HOOK(int, __open##SIXTY_FOUR##_2, (const char* p, int flags), (p, flags),                           \
              (Resolved(p, use_of(flags)), flags))                                                           \
    FILE_HOOK(int, __openat##SIXTY_FOUR##_2, (int at, const char* p, int flags), (at, p, flags),             \
              (at, Resolved(p, use_of(flags), at), flags))                                                   \
    FILE_HOOK(int, creat##SIXTY_FOUR, (const char* p, mode_t mode), (p, mode),                               \
              (Resolved(p, Use::replace), mode))                                                             \
    FILE_HOOK(FILE*, fopen##SIXTY_FOUR, (const char* p, const char* mode), (p, mode),                        \
              (Resolved(p, use_of(mode)), mode))                                                             \
    FILE_HOOK(FILE*, freopen##SIXTY_FOUR, (const char* p, const char* mode, FILE* file), (p, mode, file),    \
              (Resolved(p, use_of(mode)), mode, file))                                                       \
    FILE_HOOK(int, statvfs##SIXTY_FOUR, (const char* p, struct statvfs##SIXTY_FOUR* to) noexcept, (p, to),   \
              (Resolved(p, Use::look), to))                                                                  \
    FILE_HOOK(int, truncate##SIXTY_FOUR, (const char* p, off##SIXTY_FOUR##_t size) noexcept, (p, size),      \
              (Resolved(p, Use::update), size))                                                              \
    TEMPORARY_HOOK(mkstemp##SIXTY_FOUR, (char* p), (p), 0, 0)                                                \
    TEMPORARY_HOOK(mkostemp##SIXTY_FOUR, (char* p, int flags), (p, flags), 0, flags)                         \
    TEMPORARY_HOOK(mkstemps##SIXTY_FOUR, (char* p, int suffix), (p, suffix), suffix, 0)                      \
    TEMPORARY_HOOK(mkostemps##SIXTY_FOUR, (char* p, int suffix, int flags), (p, suffix, flags), suffix, flags)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
FILE_HOOKS()
FILE_HOOKS(64)
FILE_HOOK(int, access, (const char* p, int mode) noexcept, (p, mode), (Resolved(p, Use::look), mode))
FILE_HOOK(int, faccessat, (int at, const char* p, int mode, int flags) noexcept, (at, p, mode, flags),
          (at, Resolved(p, Use::look, at), mode, flags))
FILE_HOOK(int, eaccess, (const char* p, int mode) noexcept, (p, mode), (Resolved(p, Use::look), mode))
FILE_HOOK(int, euidaccess, (const char* p, int mode) noexcept, (p, mode), (Resolved(p, Use::look), mode))
FILE_HOOK(ssize_t, readlink, (const char* p, char* to, size_t size) noexcept, (p, to, size), (Resolved(p, Use::look), to, size))
FILE_HOOK(ssize_t, __readlink_chk, (const char* p, char* to, size_t size, size_t room) noexcept, (p, to, size, room),
          (Resolved(p, Use::look), to, size, room))
FILE_HOOK(ssize_t, readlinkat, (int at, const char* p, char* to, size_t size) noexcept, (at, p, to, size),
          (at, Resolved(p, Use::look, at), to, size))
FILE_HOOK(char*, canonicalize_file_name, (const char* p) noexcept, (p), (Resolved(p, Use::look)))
FILE_HOOK(char*, __realpath_chk, (const char* p, char* to, size_t room) noexcept, (p, to, room), (Resolved(p, Use::look), to, room))
FILE_HOOK(char*, realpath, (const char* p, char* to) noexcept, (p, to), (Resolved(p, Use::look), to))
FILE_HOOK(int, chdir, (const char* p) noexcept, (p), (Resolved(p, Use::look)))
FILE_HOOK(DIR*, opendir, (const char* p), (p), (Resolved(p, Use::list)))
FILE_HOOK(int, mkdir, (const char* p, mode_t mode) noexcept, (p, mode), (Resolved(p, Use::create), mode))
FILE_HOOK(int, mkdirat, (int at, const char* p, mode_t mode) noexcept, (at, p, mode), (at, Resolved(p, Use::create, at), mode))
FILE_HOOK(int, rmdir, (const char* p) noexcept, (p), (Resolved(p, Use::update)))
FILE_HOOK(int, remove, (const char* p) noexcept, (p), (Resolved(p, Use::replace)))
FILE_HOOK(int, unlink, (const char* p) noexcept, (p), (Resolved(p, Use::replace)))
FILE_HOOK(int, unlinkat, (int at, const char* p, int flags) noexcept, (at, p, flags),
          (at, Resolved(p, (flags & AT_REMOVEDIR) != 0 ? Use::update : Use::replace, at), flags))
FILE_HOOK(int, chmod, (const char* p, mode_t mode) noexcept, (p, mode), (Resolved(p, Use::update), mode))
FILE_HOOK(int, fchmodat, (int at, const char* p, mode_t mode, int flags) noexcept, (at, p, mode, flags),
          (at, Resolved(p, Use::update, at), mode, flags))
FILE_HOOK(int, lchmod, (const char* p, mode_t mode) noexcept, (p, mode), (Resolved(p, Use::update), mode))
FILE_HOOK(int, chown, (const char* p, uid_t user, gid_t group) noexcept, (p, user, group), (Resolved(p, Use::update), user, group))
FILE_HOOK(int, lchown, (const char* p, uid_t user, gid_t group) noexcept, (p, user, group), (Resolved(p, Use::update), user, group))
FILE_HOOK(int, fchownat, (int at, const char* p, uid_t user, gid_t group, int flags) noexcept, (at, p, user, group, flags),
          (at, Resolved(p, Use::update, at), user, group, flags))
FILE_HOOK(int, setxattr, (const char* p, const char* key, const void* value, size_t size, int flags) noexcept,
          (p, key, value, size, flags), (Resolved(p, Use::update), key, value, size, flags))
FILE_HOOK(int, lsetxattr, (const char* p, const char* key, const void* value, size_t size, int flags) noexcept,
          (p, key, value, size, flags), (Resolved(p, Use::update), key, value, size, flags))
FILE_HOOK(int, removexattr, (const char* p, const char* key) noexcept, (p, key), (Resolved(p, Use::update), key))
FILE_HOOK(int, lremovexattr, (const char* p, const char* key) noexcept, (p, key), (Resolved(p, Use::update), key))
FILE_HOOK(int, mkfifo, (const char* p, mode_t mode) noexcept, (p, mode), (Resolved(p, Use::create), mode))
FILE_HOOK(int, mkfifoat, (int at, const char* p, mode_t mode) noexcept, (at, p, mode), (at, Resolved(p, Use::create, at), mode))
FILE_HOOK(int, mknod, (const char* p, mode_t mode, dev_t device) noexcept, (p, mode, device), (Resolved(p, Use::create), mode, device))
FILE_HOOK(int, mknodat, (int at, const char* p, mode_t mode, dev_t device) noexcept, (at, p, mode, device),
          (at, Resolved(p, Use::create, at), mode, device))
FILE_HOOK(int, utime, (const char* p, const utimbuf* times) noexcept, (p, times), (Resolved(p, use_of_times(times)), times))
FILE_HOOK(int, utimes, (const char* p, const timeval times[2]) noexcept, (p, times), (Resolved(p, use_of_times(times)), times))
FILE_HOOK(int, lutimes, (const char* p, const timeval times[2]) noexcept, (p, times), (Resolved(p, use_of_times(times)), times))
FILE_HOOK(int, futimesat, (int at, const char* p, const timeval times[2]) noexcept, (at, p, times),
          (at, Resolved(p, use_of_times(times), at), times))
FILE_HOOK(int, utimensat, (int at, const char* p, const timespec times[2], int flags) noexcept, (at, p, times, flags),
          (at, Resolved(p, use_of_times(times), at), times, flags))
FILE_HOOK(int, symlink, (const char* to, const char* p) noexcept, (to, p), (link_target(to, AT_FDCWD, p).c_str(), Resolved(p, Use::create)))
FILE_HOOK(int, symlinkat, (const char* to, int at, const char* p) noexcept, (to, at, p),
          (link_target(to, at, p).c_str(), at, Resolved(p, Use::create, at)))
// clang-format on

char* mkdtemp(char* pattern) noexcept {
    PATH_HOOK(mkdtemp, pattern);
    return make_temporary(pattern, 0, [](const char* path) { return mkdir(path, 0700); }) == 0 ? pattern
                                                                                               : nullptr;
}

int link(const char* from, const char* to) noexcept {
    PATH_HOOK(link, from, to);
    const Resolved source(from, Use::update);
    return link(source, Resolved(to, Use::create));
}

int linkat(int from_folder, const char* from, int to_folder, const char* to, int flags) noexcept {
    PATH_HOOK(linkat, from_folder, from, to_folder, to, flags);
    const Resolved source(from, Use::update, from_folder);
    return linkat(from_folder, source, to_folder, Resolved(to, Use::create, to_folder), flags);
}

// SDL's own calls are passed on, so these three are taken here. SDL_mixer opens its files through the first.

SDL_RWops* SDL_RWFromFile(const char* path, const char* mode) {
    PATH_HOOK_IF(mode != nullptr, SDL_RWFromFile, path, mode);
    return SDL_RWFromFile(Resolved(path, use_of(mode)), mode);
}

void* SDL_LoadFile(const char* path, std::size_t* size) {
    PATH_HOOK_IF(true, SDL_LoadFile, path, size);
    return SDL_LoadFile(Resolved(path, Use::read), size);
}

char* SDL_GetPrefPath(const char* organisation, const char* application) {
    const char *data = REAL(getenv)("XDG_DATA_HOME"), *home = REAL(getenv)("HOME");
    PATH_HOOK_IF(application != nullptr && (data != nullptr || home != nullptr), SDL_GetPrefPath,
                 organisation, application);
    std::filesystem::path folder = data != nullptr ? data : std::filesystem::path(home) / ".local/share";
    folder = folder / (organisation != nullptr ? organisation : "") / application / "";
    std::error_code failed;
    std::filesystem::create_directories(game_files->resolve(AT_FDCWD, folder.c_str(), Use::create), failed);
    return failed ? nullptr : SDL_strdup(folder.c_str());
}

} // extern "C"
