#include <cerrno>
#include <csignal>
#include <fcntl.h>
#include <fmt/format.h>
#include <sstream>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>
#include <tickreel/state/literal.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

[[noreturn]] void fail(std::string_view verb, const std::filesystem::path& path, int code) {
    throw Error(fmt::format("cannot {} {}: {}", verb, shown(path), std::generic_category().message(code)));
}

/// Past a limit on the size of files, a write then fails as on a full disk, and does not end the process.
bool outlive_size_limit() {
#ifdef SIGXFSZ
    struct sigaction now{};
    if (sigaction(SIGXFSZ, nullptr, &now) == 0 && now.sa_handler == SIG_DFL)
        std::signal(SIGXFSZ, [](int /*signal*/) {}); // Unlike SIG_IGN, no other program inherits it.
#endif
    return true;
}

} // namespace

std::string shown(const std::filesystem::path& path) { return printable(path.string()); }

std::ifstream open_to_read(const std::filesystem::path& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) fail("read", path, errno);
    if (std::filesystem::is_directory(path)) fail("read", path, EISDIR);
    return file;
}

std::ofstream open_to_write(const std::filesystem::path& path, std::ios::openmode mode) {
    [[maybe_unused]] static const bool once = outlive_size_limit();
    std::ofstream file(path, std::ios::binary | mode);
    if (!file) fail("write", path, errno);
    return file;
}

void write_through(std::ofstream& file, std::string_view bytes, const std::filesystem::path& path) {
    if (!file.write(bytes.data(), static_cast<std::streamsize>(bytes.size())).flush())
        fail("write", path, errno);
}

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream text;
    text << open_to_read(path).rdbuf();
    return std::move(text).str();
}

void write_file(const std::filesystem::path& path, std::string_view bytes) {
    std::ofstream file = open_to_write(path);
    write_through(file, bytes, path);
}

void sync_to_disk(const std::filesystem::path& path) {
#ifdef _WIN32
    if (const int file = _wopen(path.c_str(), O_WRONLY); file >= 0) {
        _commit(file);
        close(file);
    }
#else
    for (const std::filesystem::path& entry : {path, path.parent_path() / "."}) {
        if (const int file = open(entry.c_str(), O_RDONLY | O_CLOEXEC); file >= 0) {
            fsync(file);
            close(file);
        }
    }
#endif
}

} // namespace tickreel
