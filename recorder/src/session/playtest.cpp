#include "session/playtest.hpp"
#include <array>
#include <csignal>
#include <fmt/format.h>
#include <tickreel/reel/writer.hpp>
#include <tuple>
#ifndef _WIN32
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace tickreel {

namespace fs = std::filesystem;

namespace {

/// Makes the file, so that a copy of the game that starts at the same moment takes another name. False only
/// if the name is taken: other trouble is the writer's to report.
bool reserve(const fs::path& file) {
    std::FILE* const made = std::fopen(file.string().c_str(), "wx");
    if (made == nullptr) return errno != EEXIST;
    std::fclose(made);
    return true;
}

} // namespace

Request playtest_request(const fs::path& wanted, std::uint64_t seed) {
    std::error_code left_to_the_writer;
    const fs::path first = fs::absolute(wanted, left_to_the_writer);
    fs::create_directories(first.parent_path(), left_to_the_writer);
    fs::path output = first;
    for (int number = 2; !reserve(output); ++number)
        output = (fs::path(first).replace_extension() += fmt::format("-{}", number)) += first.extension();
    return {.header = {.seed = seed}, .driver = Request::Driver::person, .output = output};
}

#ifdef _WIN32

void watch_over(const fs::path& /*reel*/) {} // The journal stays beside the reel, where readers find it.
void dismiss_watcher() {}

#else

namespace {

/// The game keeps both ends, so that a write cannot raise SIGPIPE.
std::array<int, 2> lifeline{-1, -1};

[[noreturn]] void fold_after_game(const fs::path& reel) {
    setsid(); // Out of the reach of Ctrl-C.
    char dismissed = 0;
    while (read(lifeline[0], &dismissed, 1) < 0 && errno == EINTR) continue;
    try {
        if (dismissed == 0 && fs::exists(journal_path(reel)))
            fold_journal(reel, {Ending::Cause::crashed, "the game died"});
    } catch (const std::exception& error) {
        fmt::print(stderr, "tickreel: keep the reel and its journal together: {}\n", error.what());
    }
    _exit(0);
}

} // namespace

void watch_over(const fs::path& reel) {
    if (pipe(lifeline.data()) != 0) return;
    for (const int end : lifeline) fcntl(end, F_SETFD, FD_CLOEXEC);
    const pid_t child = fork();
    if (child == 0) {
        close(lifeline[1]);
        if (fork() == 0) fold_after_game(reel); // A grandchild, which the game's `wait` never meets.
        _exit(0);
    }
    if (child > 0) waitpid(child, nullptr, 0);
}

void dismiss_watcher() { std::ignore = write(lifeline[1], "!", 1); }

#endif

} // namespace tickreel
