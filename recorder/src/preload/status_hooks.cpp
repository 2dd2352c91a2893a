// The `stat` family. A private copy's own times say only when the replay made it.

#include "preload/resolved.hpp"

using namespace tickreel::preload;

namespace {

template <class Status> void set_times(Status& status, timespec time) {
    status.st_atim = status.st_mtim = status.st_ctim = time;
}

void set_times(struct statx& status, timespec time) {
    status.stx_atime = status.stx_btime = status.stx_ctime =
        status.stx_mtime = {.tv_sec = time.tv_sec, .tv_nsec = static_cast<std::uint32_t>(time.tv_nsec)};
}

/// An empty path is `folder` itself, which may be any open file.
std::optional<Nanos> modified(int folder, const char* path) {
    if (!this_thread.is_game_thread) return {};
    return game_files->modified(folder, path != nullptr ? path : "");
}

/// `ask` is the real call, on the path that it is given.
template <class Status, class Ask> int look(int folder, const char* path, Status* status, Ask ask) {
    const int result = ask(Resolved(path, Files::Use::look, folder));
    if (result != 0) return result;
    if (const std::optional<Nanos> time = modified(folder, path)) set_times(*status, timespec_of(*time));
    return 0;
}

} // namespace

int tickreel::preload::status_of(int folder, const char* path, struct stat64* status, int flags) {
    return look(folder, path, status,
                [&](const char* real) { return fstatat64(folder, real, status, flags); });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define STATUS_HOOK(name, signature, arguments, folder, path)                                                \
    int name signature noexcept {                                                                            \
        PATH_HOOK(name, UNPACK arguments);                                                                   \
        return look(folder, path, to, [&]([[maybe_unused]] const char* p) { return name arguments; });       \
    }

/// Each of these comes under two names. Programs built before glibc 2.33 call those with a version.
#define STATUS_HOOKS(SIXTY_FOUR)                                                                             \
    STATUS_HOOK(stat##SIXTY_FOUR, (const char* p, struct stat##SIXTY_FOUR* to), (p, to), AT_FDCWD, p)        \
    STATUS_HOOK(lstat##SIXTY_FOUR, (const char* p, struct stat##SIXTY_FOUR* to), (p, to), AT_FDCWD, p)       \
    STATUS_HOOK(fstat##SIXTY_FOUR, (int file, struct stat##SIXTY_FOUR* to), (file, to), file, "")            \
    STATUS_HOOK(fstatat##SIXTY_FOUR, (int at, const char* p, struct stat##SIXTY_FOUR* to, int flags),        \
                (at, p, to, flags), at, p)                                                                   \
    STATUS_HOOK(__xstat##SIXTY_FOUR, (int version, const char* p, struct stat##SIXTY_FOUR* to),              \
                (version, p, to), AT_FDCWD, p)                                                               \
    STATUS_HOOK(__lxstat##SIXTY_FOUR, (int version, const char* p, struct stat##SIXTY_FOUR* to),             \
                (version, p, to), AT_FDCWD, p)                                                               \
    STATUS_HOOK(__fxstat##SIXTY_FOUR, (int version, int file, struct stat##SIXTY_FOUR* to),                  \
                (version, file, to), file, "")                                                               \
    STATUS_HOOK(__fxstatat##SIXTY_FOUR,                                                                      \
                (int version, int at, const char* p, struct stat##SIXTY_FOUR* to, int flags),                \
                (version, at, p, to, flags), at, p)
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
STATUS_HOOKS()
STATUS_HOOKS(64)
STATUS_HOOK(statx, (int at, const char* p, int flags, unsigned mask, struct statx* to), (at, p, flags, mask, to), at, p)
// clang-format on

} // extern "C"
