#pragma once

#include <filesystem>

namespace tickreel {

/// A private folder that is removed with its owner.
class Scratch {
public:
    explicit Scratch(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
    /// One inside another. It is made only when it is used, by whichever process does.
    Scratch(const Scratch& parent, std::string_view name) : path_(parent / name), made_(false) {}
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const;
    std::filesystem::path operator/(std::string_view name) const { return path() / name; }

private:
    std::filesystem::path path_;
    mutable bool made_ = true;
};

/// An unused name beside the file, which no search for reels will find.
std::filesystem::path sibling_of(const std::filesystem::path& file);

/// Moves `source` over `target` in one step, once it is safely on the disk. A link is followed.
void replace_file(const std::filesystem::path& source, const std::filesystem::path& target);

/// The same for a source that may be on another disk, and stays.
void copy_over(const std::filesystem::path& source, const std::filesystem::path& target);

/// Writes the file whole or not at all.
void write_whole(const std::filesystem::path& file, std::string_view bytes);

} // namespace tickreel
