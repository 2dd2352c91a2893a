#include "preload/disk.hpp"
#include "preload/hook.hpp"
#include <algorithm>
#include <array>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <tickreel/hash.hpp>
#include <unistd.h>

namespace tickreel::preload {

namespace fs = std::filesystem;
using Kind = Original::Kind;

bool is_no_file(std::string_view path) {
    return std::ranges::any_of(std::array{"/dev/", "/proc/", "/sys/"},
                               [&](auto start) { return path.starts_with(start); });
}

fs::path absolute_path(int folder, const char* path) {
    if (*path == '/') return path;
    std::error_code gone;
    return (folder == AT_FDCWD ? fs::current_path(gone)
                               : fs::read_symlink(fmt::format("/proc/self/fd/{}", folder), gone)) /
           path;
}

fs::path with_real_pid(const fs::path& path, pid_t process) {
    fs::path real;
    for (const fs::path& part : path)
        real /= part == std::to_string(steady_pid) ? fs::path(std::to_string(process)) : part;
    return real;
}

std::set<std::string> children_of(const fs::path& folder) {
    std::error_code unreadable;
    std::set<std::string> children;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable))
        children.insert(entry.path().filename());
    return children;
}

Original look_at(const fs::path& path) {
    std::error_code absent;
    if (fs::is_directory(path, absent)) return {Kind::folder};
    if (!fs::exists(path, absent)) return {};
    const std::uintmax_t size = fs::file_size(path, absent);
    if (absent || size > largest_embedded_file || access(path.c_str(), R_OK) != 0) return {Kind::asset};
    return {Kind::file, size};
}

bool is_locked(const fs::path& path) {
    if (access(path.c_str(), W_OK) == 0) return false;
    fs::path folder = path.parent_path();
    while (folder.has_filename() && access(folder.c_str(), F_OK) != 0) folder = folder.parent_path();
    return access(folder.c_str(), W_OK) != 0;
}

std::optional<std::uint64_t> hash_file(const fs::path& path) {
    std::error_code no_file;
    const std::uintmax_t size = fs::file_size(path, no_file);
    if (no_file) return {};
    if (size == 0) return hash_bytes({});
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED) return {};
    const std::uint64_t hash = hash_bytes({static_cast<const std::byte*>(bytes), size});
    munmap(bytes, size);
    return hash;
}

} // namespace tickreel::preload
