#include <cstdlib>
#include <tickreel/files.hpp>
#include <tickreel/recorder/claim.hpp>
#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace tickreel {

Options headless_sdl_variables() {
    return {{"SDL_VIDEODRIVER", "dummy"},
            {"SDL_AUDIODRIVER", "dummy"},
            {"SDL_RENDER_DRIVER", "software"},
            {"SDL_RENDER_VSYNC", "0"},
            {"SDL_FRAMEBUFFER_ACCELERATION", "0"}};
}

std::optional<Request> find_request() {
    const char* path = std::getenv(request_variable);
    std::error_code gone;
    if (path == nullptr || !std::filesystem::exists(path, gone)) return {};
    const std::string bytes = read_file(path);
    return decode_request(std::as_bytes(std::span(bytes)));
}

void keep_claim() {
    std::error_code gone;
    if (const char* path = std::getenv(request_variable)) std::filesystem::remove(path, gone);
}

#ifdef _WIN32

bool claim(const Request& /*request*/) { return true; }
std::optional<int> claimant(const Request& /*request*/) { return {}; }

#else

namespace {

// A record lock names its holder, is not inherited, and goes with the process however that ends.
int open_lock(const Request& request) {
    return open((private_folder(request) / "claim").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
}

struct flock whole_file() {
    struct flock lock{};
    lock.l_type = F_WRLCK;
    return lock;
}

} // namespace

bool claim(const Request& request) {
    const int file = open_lock(request);
    const struct flock lock = whole_file();
    if (fcntl(file, F_SETLK, &lock) == 0) return true;
    close(file);
    return false;
}

std::optional<int> claimant(const Request& request) {
    const int file = open_lock(request);
    struct flock lock = whole_file();
    const bool held = fcntl(file, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK && lock.l_pid > 0;
    close(file);
    return held ? std::optional<int>(lock.l_pid) : std::nullopt;
}

#endif

} // namespace tickreel
