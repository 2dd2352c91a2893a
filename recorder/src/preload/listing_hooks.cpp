// `readdir` and `scandir`.

#include "preload/listing.hpp"
#include "preload/resolved.hpp"
#include <cstdlib>

using namespace tickreel::preload;

namespace {

std::mutex mutex;

std::map<DIR*, Listing>& listings() {
    static auto* const all = new std::map<DIR*, Listing>;
    return *all;
}

dirent64* next_entry(DIR* folder) {
    const std::scoped_lock lock(mutex);
    return listings().try_emplace(folder, folder).first->second.next();
}

void forget(DIR* folder) {
    const std::scoped_lock lock(mutex);
    listings().erase(folder);
}

template <class Entry>
int scan(int folder, const char* path, Entry*** to, int (*keep)(const Entry*),
         int (*order)(const Entry**, const Entry**)) {
    const std::unique_ptr<Listing> listing = list(folder, path);
    if (!listing) return -1;
    const InHook outside(false);
    std::vector<Entry*> kept;
    while (const dirent64* found = listing->next()) {
        Entry entry{.d_ino = static_cast<decltype(Entry::d_ino)>(found->d_ino),
                    .d_reclen = sizeof entry,
                    .d_type = found->d_type};
        std::ranges::copy(found->d_name, entry.d_name);
        // The game frees each of these, and the array.
        if (keep == nullptr || keep(&entry) != 0)
            kept.push_back(new (std::malloc(sizeof entry)) Entry(entry));
    }
    if (order != nullptr)
        std::ranges::stable_sort(kept, [&](const Entry* a, const Entry* b) { return order(&a, &b) < 0; });
    *to = kept.empty() ? nullptr : static_cast<Entry**>(std::calloc(kept.size(), sizeof(Entry*)));
    std::ranges::copy(kept, *to);
    return static_cast<int>(kept.size());
}

} // namespace

#define SCAN_HOOK(name, Entry, parameters, arguments, folder)                                                \
    int name(UNPACK parameters const char* path, struct Entry*** to, int (*keep)(const Entry*),              \
             int (*order)(const Entry**, const Entry**)) {                                                   \
        PATH_HOOK(name, UNPACK arguments path, to, keep, order);                                             \
        return scan(folder, path, to, keep, order);                                                          \
    }

extern "C" {

// clang-format off
SCAN_HOOK(scandir, dirent, (), (), AT_FDCWD)
SCAN_HOOK(scandir64, dirent64, (), (), AT_FDCWD)
SCAN_HOOK(scandirat, dirent, (int at, ), (at, ), at)
SCAN_HOOK(scandirat64, dirent64, (int at, ), (at, ), at)
// clang-format on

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
