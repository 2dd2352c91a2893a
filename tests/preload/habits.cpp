// An SDL game that knows nothing of tickreel. Its argument picks a habit, which gives a number for each of
// three frames. The game draws the number, and prints it in brackets.

#include <SDL.h>
#include <algorithm>
#include <array>
#include <condition_variable>
#include <csignal>
#include <dirent.h>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <ftw.h>
#include <future>
#include <glob.h>
#include <map>
#include <semaphore.h>
#include <semaphore>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

int engine_roll();

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

SDL_Renderer* renderer = nullptr;

int load(const fs::path& file) {
    int number = -1;
    std::ifstream(file) >> number;
    return number;
}

void save(const fs::path& file, int number) { std::ofstream(file) << number; }

int autosave(int frame) {
    if (fork() == 0) {
        save("saves/a.sav", frame);
        _exit(0);
    }
    wait(nullptr);
    return load("saves/a.sav");
}

int count_by_glob(int frame) {
    glob_t found{};
    const int count = glob("saves/*.sav", 0, nullptr, &found) == 0 ? static_cast<int>(found.gl_pathc) : 0;
    globfree(&found);
    save("saves/new" + std::to_string(frame) + ".sav", frame);
    return count;
}

/// Three counts of the saves that lie beside the game, as digits.
int count_loose_saves(int frame) {
    glob_t found{};
    const int globbed = glob("*.sav", 0, nullptr, &found) == 0 ? static_cast<int>(found.gl_pathc) : 0;
    globfree(&found);
    int iterated = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator("."))
        iterated += entry.path().extension() == ".sav" && entry.is_regular_file() ? 1 : 0;
    dirent** entries = nullptr;
    const int scanned = scandir(
        ".", &entries,
        [](const dirent* entry) { return fs::path(entry->d_name).extension() == ".sav" ? 1 : 0; }, alphasort);
    for (int index = 0; index < scanned; ++index) std::free(entries[index]);
    std::free(static_cast<void*>(entries));
    save(std::to_string(frame) + ".sav", frame);
    return 100 * globbed + 10 * iterated + scanned;
}

/// The saves' numbers, one after another.
int read_by_walk(int frame) {
    static int digits = 0;
    digits = 0;
    const auto visit = [](const char* path, const struct stat* /*status*/, int type, FTW* place) {
        if (type == FTW_F) digits = digits * 10 + load(path + place->base);
        return 0;
    };
    nftw("saves", visit, 4, FTW_CHDIR | FTW_DEPTH);
    fs::create_directory("saves/more");
    save("saves/more/" + std::to_string(frame), frame);
    return digits;
}

/// How many of these calls worked.
int rearrange(int frame) {
    if (frame > 1) return 0;
    std::string folder = "saves/XXXXXX", file = "saves/XXXXXX.tmp";
    const std::array<timeval, 2> times{{{5, 0}, {5, 0}}};
    struct stat status{};
    const std::array worked{mkdtemp(folder.data()) != nullptr,
                            mkstemps(file.data(), 4) >= 0,
                            utimes("saves/a.sav", times.data()) == 0,
                            stat("saves/a.sav", &status) == 0 && status.st_mtime == 5,
                            linkat(AT_FDCWD, "saves/a.sav", AT_FDCWD, "saves/hard", 0) == 0,
                            symlinkat("a.sav", AT_FDCWD, "saves/soft") == 0 && load("saves/soft") == 4,
                            renameat2(AT_FDCWD, "saves/b.sav", AT_FDCWD, "saves/c.sav", 0) == 0,
                            load("saves/c.sav") == 5};
    return static_cast<int>(std::ranges::count(worked, true));
}

/// Folders move with what is in them.
int move_folders(int frame) {
    if (frame == 1) {
        fs::rename("saves", "old");
        return load("old/a.sav") + (fs::exists("saves") ? 10 : 0);
    }
    if (frame == 2) {
        fs::create_directories("draft/deep");
        save("draft/deep/hero", 6);
        fs::rename("draft", "profile");
        return load("profile/deep/hero");
    }
    const bool was_in_use = rmdir("maps") != 0;
    fs::rename("maps", "worlds");
    return was_in_use && !fs::exists("maps") ? load("worlds/cave") : 0;
}

/// Each call would overwrite the file, but fails.
int fail_to_overwrite(int frame) {
    if (frame == 1) return std::fopen("saves/a.sav", "wx") == nullptr ? load("saves/a.sav") : 0;
    if (frame == 2) return std::rename("saves/b.tmp", "saves/b.sav") != 0 ? load("saves/b.sav") : 0;
    return link("level", "progress") != 0 ? load("progress") : 0;
}

/// As a game does whose scores belong to another user.
int update_scores(int frame) {
    if (frame == 1) save("saves/a.sav", 9);
    if (frame == 2)
        return std::fopen("saves/b.sav", "r+") == nullptr && errno == EACCES ? load("saves/a.sav") : 0;
    save("saves/c.sav", 9);
    return load("saves/c.sav");
}

int take_picture(int frame) {
    if (!fs::is_directory("shots")) return 0;
    save("shots/" + std::to_string(frame), frame);
    return frame;
}

int look_up_from_saves(int frame) {
    static const fs::path around = "../.." / fs::current_path().filename();
    if (frame == 1) fs::current_path("saves");
    return load(frame == 1 ? "../level" : frame == 2 ? around / "level" : fs::current_path() / "../level");
}

int find_itself(int /*frame*/) {
    const fs::path folder = "/proc/" + std::to_string(getpid());
    return fs::read_symlink(folder / "exe").filename() == "habits" && std::ifstream(folder / "status") ? 1
                                                                                                       : 0;
}

int save_by_two_paths(int frame) {
    const int before = load(fs::absolute("slot.sav")) + load("progress");
    save("slot.sav", 10 * frame);
    save(fs::absolute("progress"), frame);
    return before;
}

int continue_newest(int frame) {
    if (frame == 3) save("saves/b.sav", 9);
    // In the second frame, by the open file.
    const auto time = [&](const char* path) {
        struct stat status{};
        return (frame == 2 ? fstat(open(path, O_RDONLY), &status) : stat(path, &status)) == 0
                   ? status.st_mtime
                   : 0;
    };
    const time_t a = time("saves/a.sav"), b = time("saves/b.sav");
    return load(a > b ? "saves/a.sav" : "saves/b.sav");
}

int save_and_be_stopped(int frame) {
    static const int progress = load("progress");
    if (frame == 2) {
        save("progress", progress + 1);
        std::raise(SIGINT);
        SDL_Delay(50000);
    }
    return progress;
}

int read_pixel(int frame) {
    SDL_SetRenderDrawColor(renderer, 0, 0, static_cast<Uint8>(frame), 0);
    SDL_RenderClear(renderer);
    Uint32 pixel = 0;
    const SDL_Rect corner{0, 0, 1, 1};
    SDL_RenderReadPixels(renderer, &corner, SDL_PIXELFORMAT_ARGB8888, &pixel, sizeof pixel);
    return static_cast<int>(pixel & 0xFF);
}

timespec in_a_minute(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    time.tv_sec += 60;
    return time;
}

/// Nine waits of a minute that nobody ends. Gives the seconds that they took.
int time_out(int /*frame*/) {
    const Uint32 start = SDL_GetTicks();
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable condition;
    condition.wait_for(lock, 1min, [] { return false; });
    condition.wait_until(lock, std::chrono::system_clock::now() + 1min);
    std::promise<void> promise;
    promise.get_future().wait_for(1min);
    std::ignore = std::binary_semaphore(0).try_acquire_for(1min);

    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_t steady;
    pthread_cond_init(&steady, &attributes);
    timespec end = in_a_minute(CLOCK_MONOTONIC);
    pthread_cond_timedwait(&steady, mutex.native_handle(), &end);
    end = in_a_minute(CLOCK_REALTIME);
    pthread_mutex_timedlock(mutex.native_handle(), &end);

    sem_t semaphore;
    sem_init(&semaphore, 0, 0);
    end = in_a_minute(CLOCK_REALTIME);
    sem_timedwait(&semaphore, &end);
    end = in_a_minute(CLOCK_MONOTONIC);
    sem_clockwait(&semaphore, CLOCK_MONOTONIC, &end);
    static SDL_sem* const sdl_semaphore = SDL_CreateSemaphore(0);
    SDL_SemWaitTimeout(sdl_semaphore, 60000);
    return static_cast<int>(SDL_GetTicks() - start) / 1000;
}

/// Gives the milliseconds that the game sees a worker take.
int await_worker(int frame) {
    if (frame == 1) SDL_AddTimer(1, [](Uint32 interval, void* /*data*/) { return interval; }, nullptr);
    const Uint32 start = SDL_GetTicks();
    std::async(std::launch::async, [] { SDL_Delay(20); }).wait();
    return static_cast<int>(SDL_GetTicks() - start);
}

int await_worker_for_a_while(int /*frame*/) {
    return std::async(std::launch::async, [] { SDL_Delay(20); }).wait_for(1min) == std::future_status::ready
               ? 1
               : 0;
}

/// A frame limiter of another kind in each frame. Gives the time.
int await_timer(int frame) {
    static SDL_sem* const semaphore = SDL_CreateSemaphore(0);
    static std::mutex mutex;
    static std::condition_variable condition;
    static SDL_mutex* const sdl_mutex = SDL_CreateMutex();
    static SDL_cond* const sdl_condition = SDL_CreateCond();
    const SDL_TimerCallback release = [](Uint32 interval, void* /*data*/) {
        const std::scoped_lock lock(mutex);
        SDL_SemPost(semaphore);
        condition.notify_one();
        SDL_CondSignal(sdl_condition);
        return interval;
    };
    if (frame == 1) {
        SDL_AddTimer(7, [](Uint32 interval, void* /*data*/) { return interval; }, nullptr);
        SDL_AddTimer(100, release, nullptr);
        SDL_SemWait(semaphore);
    } else if (frame == 2) {
        std::unique_lock lock(mutex);
        condition.wait(lock); // NOLINT(bugprone-spuriously-wake-up-functions): as games do
    } else {
        SDL_LockMutex(sdl_mutex);
        SDL_CondWait(sdl_condition, sdl_mutex);
        SDL_UnlockMutex(sdl_mutex);
    }
    return static_cast<int>(SDL_GetTicks());
}

} // namespace

int main(int /*argc*/, char** argv) {
    const std::map<std::string, int (*)(int)> habits{
        {"engine", [](int) { return engine_roll(); }},
        {"fork", autosave},
        {"glob", count_by_glob},
        {"loose", count_loose_saves},
        {"nftw", read_by_walk},
        {"rearrange", rearrange},
        {"folders", move_folders},
        {"failures", fail_to_overwrite},
        {"scores", update_scores},
        {"picture", take_picture},
        {"chdir", look_up_from_saves},
        {"pid", find_itself},
        {"paths", save_by_two_paths},
        {"newest", continue_newest},
        {"stopped", save_and_be_stopped},
        {"pixel", read_pixel},
        {"timeouts", time_out},
        {"worker", await_worker},
        {"timed-worker", await_worker_for_a_while},
        {"timer", await_timer},
    };
    SDL_Init(SDL_INIT_VIDEO | SDL_INIT_TIMER);
    SDL_Window* window = nullptr;
    SDL_CreateWindowAndRenderer(16, 16, 0, &window, &renderer);
    for (int frame = 1; frame <= 3; ++frame) {
        const int number = habits.at(argv[1])(frame);
        std::fprintf(stderr, "[%d]", number);
        SDL_RenderDrawPoint(renderer, number, 0);
        SDL_RenderPresent(renderer);
    }
}
