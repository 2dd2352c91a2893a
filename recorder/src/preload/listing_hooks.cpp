// A folder lists its files in an order of the disk's own. The game gets them by name.

#include "preload/hook.hpp"
#include <algorithm>
#include <cstring>
#include <deque>
#include <dirent.h>
#include <map>
#include <mutex>
#include <string_view>

using namespace tickreel::preload;

namespace {

struct Listing {
    std::deque<dirent64> entries;
    std::size_t next = 0;
};

std::mutex mutex;

std::map<DIR*, Listing>& listings() {
    static auto* const all = new std::map<DIR*, Listing>;
    return *all;
}

dirent64* next_entry(DIR* folder) {
    const std::scoped_lock lock(mutex);
    const auto [place, is_new] = listings().try_emplace(folder);
    auto& [entries, next] = place->second;
    if (is_new) {
        while (const dirent64* entry = readdir64(folder))
            std::memcpy(&entries.emplace_back(), entry,
                        std::min<std::size_t>(entry->d_reclen, sizeof *entry));
        std::ranges::sort(entries, {}, [](const dirent64& entry) { return std::string_view(entry.d_name); });
    }
    return next < entries.size() ? &entries[next++] : nullptr;
}

void forget(DIR* folder) {
    const std::scoped_lock lock(mutex);
    listings().erase(folder);
}

} // namespace

extern "C" {

dirent64* readdir64(DIR* folder) {
    HOOK_IF(CALLER_IS_GAME, readdir64, folder);
    return next_entry(folder);
}

dirent* readdir(DIR* folder) {
    HOOK_IF(_DIRENT_MATCHES_DIRENT64 && CALLER_IS_GAME, readdir, folder);
    return reinterpret_cast<dirent*>(next_entry(folder));
}

void rewinddir(DIR* folder) noexcept {
    HOOK_IF(true, rewinddir, folder);
    forget(folder);
    rewinddir(folder);
}

int closedir(DIR* folder) {
    HOOK_IF(true, closedir, folder);
    forget(folder);
    return closedir(folder);
}

} // extern "C"
