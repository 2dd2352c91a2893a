#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace tickreel::preload {

/// Names for files that hold on any machine: under `~` for the home folder, `.` for the first working
/// folder, `@` for the program's, and else absolute.
class FileNames {
public:
    explicit FileNames(const std::filesystem::path& private_folder);

    /// The real path that an absolute one stands for, if it is a private one.
    [[nodiscard]] std::optional<std::filesystem::path> behind(const std::filesystem::path& path) const;
    /// `path` is real, absolute and normal.
    [[nodiscard]] std::string name_of(const std::filesystem::path& path, bool was_relative) const;
    /// The same file's names under each of `~`, `.` and `@` that are one folder. They share a private path.
    [[nodiscard]] std::vector<std::string> aliases_of(const std::string& name) const;
    [[nodiscard]] std::filesystem::path real_path(const std::string& name) const;
    /// Throws `Error` for a name that is ill-formed, as one that reaches outside the folder is.
    [[nodiscard]] std::filesystem::path private_path(const std::string& name) const;
    /// The shell command, with the private folders in place of the user's settings and saves.
    [[nodiscard]] std::string privatise(std::string command) const;

private:
    struct Root {
        std::string name;
        std::filesystem::path folder;
    };

    std::filesystem::path private_folder_;
    std::vector<Root> roots_;
};

/// Whether the name is that of a setting or a save, rather than of an asset.
bool is_saved_state(const std::string& name);
/// Whether a save that is so named lies among other files, as `./slot.sav` does.
bool is_loose_save(const std::string& name);
/// Whether it is the system's, where no game keeps saves.
bool is_installed(const std::filesystem::path& folder);

} // namespace tickreel::preload
