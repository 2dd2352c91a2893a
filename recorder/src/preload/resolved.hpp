#pragma once

// What every hook on a path starts with.

#include "preload/files.hpp"
#include "preload/hook.hpp"
#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>

namespace tickreel::preload {

/// The path to use in place of the game's. It lives to the end of the call that it is an argument of.
class Resolved {
public:
    Resolved(const char* path, Files::Use use, int folder = AT_FDCWD) {
        if (path == nullptr) return;
        path_ = game_files->resolve(folder, path, use);
        is_forbidden_ = path_ == Files::forbidden && path_ != path;
    }
    ~Resolved() {
        if (is_forbidden_) errno = EACCES;
    }
    Resolved(const Resolved&) = delete;
    Resolved& operator=(const Resolved&) = delete;

    operator const char*() const { return path_ ? path_->c_str() : nullptr; }

private:
    std::optional<std::string> path_;
    bool is_forbidden_ = false;
};

/// `fstatat` as the game sees it.
int status_of(int folder, const char* path, struct stat64* status, int flags);

} // namespace tickreel::preload

/// As `HOOK_IF`, and in a forked child too.
#define PATH_HOOK_IF(condition, name, ...)                                                                   \
    if (tickreel::preload::game_files == nullptr || tickreel::preload::this_thread.in_hook || !(condition))  \
        return REAL(name)(__VA_ARGS__);                                                                      \
    const tickreel::preload::InHook in_hook

#define PATH_HOOK(name, ...) PATH_HOOK_IF(CALLER_IS_GAME, name, __VA_ARGS__)
