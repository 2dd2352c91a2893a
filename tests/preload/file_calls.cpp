// An SDL game that makes seeded calls on a few files, and prints and draws what comes of each.

#include <SDL.h>
#include <array>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sys/stat.h>
#include <unistd.h>

namespace {

using Text = std::string;

Text outcome(int result) { return result >= 0 ? "done" : "error " + std::to_string(errno); }

Text read_all(const char* path) {
    std::array<char, 256> bytes{};
    const int file = open(path, O_RDONLY);
    const ssize_t size = file >= 0 ? read(file, bytes.data(), bytes.size()) : -1;
    const Text result = size >= 0 ? Text(bytes.data(), static_cast<std::size_t>(size)) : outcome(-1);
    close(file);
    return result;
}

Text write_with(int flags, const char* path, const Text& text) {
    const int file = open(path, O_WRONLY | flags, 0644);
    const Text result = outcome(file >= 0 ? static_cast<int>(write(file, text.data(), text.size())) : -1);
    close(file);
    return result;
}

Text describe(const char* path) {
    struct stat status{};
    if (stat(path, &status) != 0) return outcome(-1);
    return S_ISDIR(status.st_mode) ? "folder" : std::to_string(status.st_size) + " bytes";
}

Text list(const char* path) {
    std::error_code error;
    std::set<Text> names;
    for (const auto& entry : std::filesystem::directory_iterator(path, error))
        names.insert(entry.path().filename().string() + (entry.is_directory() ? "/ " : " "));
    Text all = error ? error.message() : "";
    for (const Text& name : names) all += name;
    return all;
}

Text call(std::mt19937& random) {
    constexpr std::array paths{".",    "saves",     "saves/a.sav", "saves/b.sav", "saves/maps", "saves/cave",
                               "maps", "maps/cave", "maps/a.sav",  "maps/maps",   "level",      "progress",
                               "new",  "new/cave",  "new/a.sav",   "slot.sav"};
    const char* const path = paths.at(random() % paths.size());
    const char* const other = paths.at(1 + random() % (paths.size() - 1));
    const Text text = std::to_string(random() % 1000), on = ' ' + Text(path) + ": ",
               to = " to " + Text(other);
    switch (random() % (*path == '.' ? 3 : 15)) {
    case 0: return "stat" + on + describe(path);
    case 1: return "list" + on + list(path);
    case 2:
    case 3: return "read" + on + read_all(path);
    case 4: return "write" + on + write_with(O_CREAT | O_TRUNC, path, text);
    case 5: return "append" + on + write_with(O_CREAT | O_APPEND, path, text);
    case 6: return "create" + on + write_with(O_CREAT | O_EXCL, path, text);
    case 7: return "patch" + on + write_with(0, path, text);
    case 8: return "truncate" + on + outcome(truncate(path, 1));
    case 9: return "mkdir" + on + outcome(mkdir(path, 0755));
    case 10: return "rmdir" + on + outcome(rmdir(path));
    case 11: return "unlink" + on + outcome(unlink(path));
    case 12: return "link" + to + on + outcome(link(path, other));
    default: return "rename" + to + on + outcome(rename(path, other));
    }
}

} // namespace

int main(int /*argc*/, char** argv) {
    std::mt19937 random(std::stoul(argv[1]));
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_CreateWindowAndRenderer(16, 16, 0, &window, &renderer);
    for (int frame = 1; frame <= 40; ++frame) {
        const Text result = call(random);
        std::fprintf(stderr, "%s\n", result.c_str());
        SDL_RenderDrawPoint(renderer, static_cast<int>(std::hash<Text>()(result) % 1000000), 0);
        SDL_RenderPresent(renderer);
    }
}
