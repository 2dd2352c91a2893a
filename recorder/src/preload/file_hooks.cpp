// Every call that takes a path, on any thread.

#include "preload/host.hpp"
#include <atomic>
#include <cstdarg>
#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <unistd.h>
#include <utime.h>

using namespace tickreel::preload;
using Use = Files::Use;

namespace {

/// Lives to the end of the call that it is an argument of.
class Resolved {
public:
    Resolved(const char* path, Use use, int folder = AT_FDCWD) {
        if (path != nullptr) path_ = host->files.resolve(folder, path, use);
    }
    operator const char*() const { return path_ ? path_->c_str() : nullptr; }

private:
    std::optional<std::string> path_;
};

Use use_of(int flags) {
    if ((flags & O_TRUNC) != 0) return Use::replace;
    return (flags & O_ACCMODE) == O_RDONLY && (flags & O_CREAT) == 0 ? Use::read : Use::update;
}

Use use_of(std::string_view mode) {
    if (mode.starts_with('w')) return Use::replace;
    return mode.starts_with('r') && mode.find('+') == std::string_view::npos ? Use::read : Use::update;
}

/// libc's would make the real file, under a name that differs each time.
int make_temporary(char* pattern, int flags) {
    static std::atomic<unsigned> made = 0;
    const std::string_view text = pattern;
    if (!text.ends_with("XXXXXX")) return mkostemp(pattern, flags);
    while (true) {
        fmt::format_to(pattern + text.size() - 6, "{:06}", ++made % 1000000);
        const int file = open(Resolved(pattern, Use::replace), flags | O_RDWR | O_CREAT | O_EXCL, 0600);
        if (file >= 0 || errno != EEXIST) return file;
    }
}

} // namespace

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define FILE_HOOK(Result, name, signature, arguments, resolved)                                              \
    Result name signature {                                                                                  \
        HOOK_IF(CALLER_IS_GAME, name, UNPACK arguments);                                                     \
        return name resolved;                                                                                \
    }

#define OPEN_HOOK(name, parameters, arguments, folder)                                                       \
    int name(UNPACK parameters const char* path, int flags, ...) {                                           \
        va_list rest;                                                                                        \
        va_start(rest, flags);                                                                               \
        const mode_t mode = __OPEN_NEEDS_MODE(flags) ? va_arg(rest, mode_t) : 0;                             \
        va_end(rest);                                                                                        \
        HOOK_IF(CALLER_IS_GAME, name, UNPACK arguments path, flags, mode);                                   \
        return name(UNPACK arguments Resolved(path, use_of(flags), folder), flags, mode);                    \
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
    FILE_HOOK(int, stat##SIXTY_FOUR, (const char* p, struct stat##SIXTY_FOUR* to) noexcept, (p, to),         \
              (Resolved(p, Use::look), to))                                                                  \
    FILE_HOOK(int, lstat##SIXTY_FOUR, (const char* p, struct stat##SIXTY_FOUR* to) noexcept, (p, to),        \
              (Resolved(p, Use::look), to))                                                                  \
    FILE_HOOK(int, fstatat##SIXTY_FOUR,                                                                      \
              (int at, const char* p, struct stat##SIXTY_FOUR* to, int flags) noexcept, (at, p, to, flags),  \
              (at, Resolved(p, Use::look, at), to, flags))                                                   \
    FILE_HOOK(int, __xstat##SIXTY_FOUR, (int version, const char* p, void* to), (version, p, to),            \
              (version, Resolved(p, Use::look), to))                                                         \
    FILE_HOOK(int, __lxstat##SIXTY_FOUR, (int version, const char* p, void* to), (version, p, to),           \
              (version, Resolved(p, Use::look), to))                                                         \
    FILE_HOOK(int, truncate##SIXTY_FOUR, (const char* p, off##SIXTY_FOUR##_t size) noexcept, (p, size),      \
              (Resolved(p, Use::update), size))                                                              \
    FILE_HOOK(int, scandir##SIXTY_FOUR,                                                                      \
              (const char* p, dirent##SIXTY_FOUR*** to, int (*keep)(const dirent##SIXTY_FOUR*),              \
               int (*order)(const dirent##SIXTY_FOUR**, const dirent##SIXTY_FOUR**)),                        \
              (p, to, keep, order), (Resolved(p, Use::list), to, keep, order))                               \
    int mkstemp##SIXTY_FOUR(char* pattern) {                                                                 \
        HOOK_IF(CALLER_IS_GAME, mkstemp##SIXTY_FOUR, pattern);                                               \
        return make_temporary(pattern, 0);                                                                   \
    }                                                                                                        \
    int mkostemp##SIXTY_FOUR(char* pattern, int flags) {                                                     \
        HOOK_IF(CALLER_IS_GAME, mkostemp##SIXTY_FOUR, pattern, flags);                                       \
        return make_temporary(pattern, flags);                                                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
FILE_HOOKS()
FILE_HOOKS(64)
FILE_HOOK(int, access, (const char* p, int mode) noexcept, (p, mode), (Resolved(p, Use::look), mode))
FILE_HOOK(int, faccessat, (int at, const char* p, int mode, int flags) noexcept, (at, p, mode, flags),
          (at, Resolved(p, Use::look, at), mode, flags))
FILE_HOOK(int, statx, (int at, const char* p, int flags, unsigned mask, struct statx* to) noexcept,
          (at, p, flags, mask, to), (at, Resolved(p, Use::look, at), flags, mask, to))
FILE_HOOK(char*, realpath, (const char* p, char* to) noexcept, (p, to), (Resolved(p, Use::look), to))
FILE_HOOK(int, chdir, (const char* p) noexcept, (p), (Resolved(p, Use::look)))
FILE_HOOK(DIR*, opendir, (const char* p), (p), (Resolved(p, Use::list)))
FILE_HOOK(int, mkdir, (const char* p, mode_t mode) noexcept, (p, mode), (Resolved(p, Use::replace), mode))
FILE_HOOK(int, mkdirat, (int at, const char* p, mode_t mode) noexcept, (at, p, mode), (at, Resolved(p, Use::replace, at), mode))
FILE_HOOK(int, rmdir, (const char* p) noexcept, (p), (Resolved(p, Use::replace)))
FILE_HOOK(int, remove, (const char* p) noexcept, (p), (Resolved(p, Use::replace)))
FILE_HOOK(int, unlink, (const char* p) noexcept, (p), (Resolved(p, Use::replace)))
FILE_HOOK(int, unlinkat, (int at, const char* p, int flags) noexcept, (at, p, flags), (at, Resolved(p, Use::replace, at), flags))
FILE_HOOK(int, chmod, (const char* p, mode_t mode) noexcept, (p, mode), (Resolved(p, Use::update), mode))
FILE_HOOK(int, fchmodat, (int at, const char* p, mode_t mode, int flags) noexcept, (at, p, mode, flags),
          (at, Resolved(p, Use::update, at), mode, flags))
FILE_HOOK(int, utime, (const char* p, const utimbuf* times) noexcept, (p, times), (Resolved(p, Use::update), times))
FILE_HOOK(int, utimensat, (int at, const char* p, const timespec times[2], int flags) noexcept, (at, p, times, flags),
          (at, Resolved(p, Use::update, at), times, flags))
FILE_HOOK(int, symlink, (const char* to, const char* p) noexcept, (to, p), (Resolved(to, Use::update), Resolved(p, Use::replace)))
// clang-format on

int link(const char* from, const char* to) noexcept {
    HOOK_IF(CALLER_IS_GAME, link, from, to);
    const Resolved source(from, Use::update);
    return link(source, Resolved(to, Use::replace));
}

int rename(const char* from, const char* to) noexcept {
    HOOK_IF(CALLER_IS_GAME, rename, from, to);
    const Resolved source(from, Use::update);
    return rename(source, Resolved(to, Use::replace));
}

int renameat(int from_folder, const char* from, int to_folder, const char* to) noexcept {
    HOOK_IF(CALLER_IS_GAME, renameat, from_folder, from, to_folder, to);
    const Resolved source(from, Use::update, from_folder);
    return renameat(from_folder, source, to_folder, Resolved(to, Use::replace, to_folder));
}

// SDL's own calls are passed on, so these three are taken here. SDL_mixer opens its files through the first.

SDL_RWops* SDL_RWFromFile(const char* path, const char* mode) {
    HOOK_IF(mode != nullptr, SDL_RWFromFile, path, mode);
    return SDL_RWFromFile(Resolved(path, use_of(mode)), mode);
}

void* SDL_LoadFile(const char* path, std::size_t* size) {
    HOOK_IF(true, SDL_LoadFile, path, size);
    return SDL_LoadFile(Resolved(path, Use::read), size);
}

char* SDL_GetPrefPath(const char* organisation, const char* application) {
    const char *data = REAL(getenv)("XDG_DATA_HOME"), *home = REAL(getenv)("HOME");
    HOOK_IF(application != nullptr && (data != nullptr || home != nullptr), SDL_GetPrefPath, organisation,
            application);
    std::filesystem::path folder = data != nullptr ? data : std::filesystem::path(home) / ".local/share";
    folder = folder / (organisation != nullptr ? organisation : "") / application / "";
    std::error_code failed;
    std::filesystem::create_directories(host->files.resolve(AT_FDCWD, folder.c_str(), Use::replace), failed);
    return failed ? nullptr : SDL_strdup(folder.c_str());
}

} // extern "C"
