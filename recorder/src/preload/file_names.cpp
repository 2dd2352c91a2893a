#include "preload/file_names.hpp"
#include <algorithm>
#include <array>
#include <fcntl.h>
#include <fmt/format.h>
#include <pwd.h>
#include <tickreel/error.hpp>
#include <tickreel/state/literal.hpp>
#include <unistd.h>

namespace tickreel::preload {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> private_names{
    {{"~", "home"}, {".", "work"}, {"@", "program"}, {"", "root"}}};

/// What follows the folder in the path, with its slash, if the path is in it.
std::optional<std::string> rest_under(std::string_view folder, std::string_view path) {
    if (!path.starts_with(folder) || (path.size() > folder.size() && path[folder.size()] != '/')) return {};
    return std::string(path.substr(folder.size()));
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

} // namespace

FileNames::FileNames(const fs::path& private_folder) : private_folder_(fs::weakly_canonical(private_folder)) {
    const auto add = [&](const char* name, const char* folder) {
        if (folder == nullptr || *folder != '/') return;
        const fs::path normal = (fs::path(folder) / "").lexically_normal().parent_path();
        if (normal.has_filename()) roots_.push_back({name, normal});
    };
    add("~/.config", std::getenv("XDG_CONFIG_HOME"));
    add("~/.local/share", std::getenv("XDG_DATA_HOME"));
    add("~/.local/state", std::getenv("XDG_STATE_HOME"));
    add("~/.cache", std::getenv("XDG_CACHE_HOME"));
    add("~", std::getenv("HOME"));
    if (const passwd* user = getpwuid(getuid())) add("~", user->pw_dir);
    const fs::path program = fs::read_symlink("/proc/self/exe").parent_path();
    if (!is_installed(program)) add("@", program.c_str());
    add(".", fs::current_path().c_str());
}

std::optional<fs::path> FileNames::behind(const fs::path& path) const {
    for (const auto& [name, folder] : private_names)
        if (const auto rest = rest_under((private_folder_ / folder).native(), path.native()))
            return real_path(std::string(name) + *rest);
    return {};
}

std::string FileNames::name_of(const fs::path& path, bool was_relative) const {
    // The deepest root wins. Of equal ones, a relative path is of the working folder.
    const Root* best = nullptr;
    const auto rank = [&](const Root& root) {
        return std::pair(root.folder.native().size(), was_relative == (root.name == "."));
    };
    for (const Root& root : roots_)
        if (rest_under(root.folder.native(), path.native()) && (best == nullptr || rank(root) > rank(*best)))
            best = &root;
    if (best != nullptr) return best->name + *rest_under(best->folder.native(), path.native());
    return path.has_filename() ? path.string() : "";
}

std::vector<std::string> FileNames::aliases_of(const std::string& name) const {
    const std::string root = name.substr(0, name.find('/'));
    std::vector<std::string> aliases;
    for (const char* other : {"~", ".", "@"})
        if (real_path(other) == real_path(root)) aliases.push_back(other + name.substr(root.size()));
    return aliases.empty() ? std::vector{name} : aliases;
}

fs::path FileNames::real_path(const std::string& name) const {
    for (const Root& root : roots_)
        if (const auto rest = rest_under(root.name, name)) return root.folder.string() + *rest;
    return name.empty() ? "/" : name;
}

fs::path FileNames::private_path(const std::string& name) const {
    const std::string first = aliases_of(name).front();
    for (const auto& [root, folder] : private_names) {
        const std::optional<std::string> rest = rest_under(root, first);
        if (rest && name.find('\0') == std::string::npos && (*rest + '/').find("/../") == std::string::npos)
            return (private_folder_ / folder).string() + *rest;
    }
    throw Error(fmt::format("the file name {} is refused: a name starts with ~, ., @ or /, and has no ..",
                            quote(name)));
}

std::string FileNames::privatise(std::string command) const {
    // The private folder's own name may have a space or a quote in it, at which the command would split.
    static const fs::path alias =
        fmt::format("/proc/{}/fd/{}", getpid(), open(private_folder_.c_str(), O_PATH | O_CLOEXEC));
    const auto plain = [&](const std::string& name) {
        return (alias / private_path(name).lexically_relative(private_folder_)).string();
    };
    for (const Root& root : roots_) {
        if (!root.name.starts_with('~')) continue;
        const std::string hidden = root.name == "~" ? "/." : "/";
        const std::string from = root.folder.string() + hidden, to = plain(root.name) + hidden;
        for (std::size_t at = command.find(from); at != std::string::npos;
             at = command.find(from, at + to.size()))
            command.replace(at, from.size(), to);
    }
    return fmt::format("export HOME={}; {}", plain("~"), command);
}

bool is_saved_state(const std::string& name) {
    if (name.starts_with("~/.") || rest_under("/var/games", name) || rest_under("/var/lib/games", name))
        return true;
    if (is_installed(name)) return false;
    // Beside a game's assets, only the name tells.
    std::string lower = name;
    for (char& letter : lower)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    const fs::path path(lower);
    if (std::ranges::any_of(path, [](const fs::path& part) {
            return is_one_of(part.native(), {"save", "saves", "savegames"});
        }))
        return true;
    const std::string stem = path.stem(), type = path.extension();
    if (is_one_of(type, {".sav", ".save"})) return true;
    const auto ends_stem = [&](std::string_view word) { return stem.ends_with(word); };
    return is_one_of(type, {"", ".txt", ".dat", ".bin", ".cfg", ".conf", ".ini", ".json", ".xml"}) &&
           std::ranges::any_of(std::array{"score", "scores", "save", "savegame", "settings", "prefs"},
                               ends_stem);
}

bool is_loose_save(const std::string& name) { return !name.starts_with("~/.") && is_saved_state(name); }

bool is_installed(const fs::path& folder) { return rest_under("/usr", folder.native()).has_value(); }

} // namespace tickreel::preload
