#include "session/playtest.hpp"
#include <array>
#include <csignal>
#include <fmt/format.h>
#include <tickreel/reel/writer.hpp>
#ifndef _WIN32
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace tickreel {

namespace fs = std::filesystem;

Request playtest_request(const fs::path& wanted, std::uint64_t seed) {
    std::error_code left_to_the_writer;
    const fs::path first = fs::absolute(wanted, left_to_the_writer);
    fs::create_directories(first.parent_path(), left_to_the_writer);
    fs::path output = first;
    for (int number = 2; fs::exists(output, left_to_the_writer); ++number)
        output = (fs::path(first).replace_extension() += fmt::format("-{}", number)) += first.extension();
    return {.header = {.seed = seed}, .driver = Request::Driver::person, .output = output};
}

#ifdef _WIN32

void watch_over(const fs::path& /*reel*/) {} // The journal stays beside the reel, where readers find it.

#else

namespace {

[[noreturn]] void fold_after(int lifeline, const fs::path& reel) {
    setsid(); // Out of the reach of Ctrl-C.
    for (char nothing = 0; read(lifeline, &nothing, 1) < 0 && errno == EINTR;) continue;
    try {
        if (fs::exists(journal_path(reel))) fold_journal(reel, {Ending::Cause::crashed, "the game died"});
    } catch (const std::exception& error) {
        fmt::print(stderr, "tickreel: keep the reel and its journal together: {}\n", error.what());
    }
    _exit(0);
}

} // namespace

void watch_over(const fs::path& reel) {
    std::array<int, 2> lifeline{};
    if (pipe(lifeline.data()) != 0) return;
    fcntl(lifeline[1], F_SETFD, FD_CLOEXEC);
    const pid_t child = fork();
    if (child == 0) {
        close(lifeline[1]);
        if (fork() == 0) fold_after(lifeline[0], reel); // A grandchild, which the game's `wait` never meets.
        _exit(0);
    }
    close(lifeline[0]);
    if (child > 0) waitpid(child, nullptr, 0);
}

#endif

} // namespace tickreel
