#pragma once

#include "preload/file_names.hpp"
#include "preload/history.hpp"
#include "session/recording.hpp"
#include <mutex>

namespace tickreel::preload {

/// The game's files. Its settings and saves, and whatever it writes, are noted as they first were. Unless a
/// person plays from the start, the game works on private copies of them.
class Files {
public:
    enum class Use {
        look, ///< At its name or size.
        list,
        read,
        update,  ///< Change it, or move it.
        replace, ///< Make, empty or remove it.
    };

    explicit Files(Recording& recording);

    /// The path to use in place of `path`, which is relative to the open `folder`. For any thread.
    std::string resolve(int folder, const char* path, Use use);
    /// The shell command to run in place of this one.
    [[nodiscard]] std::string confine(const std::string& command) const;
    /// Hands the recording what has been noted. For the game's thread.
    void flush();

    [[nodiscard]] const History& history() const { return history_; }

private:
    std::optional<std::filesystem::path> redirect(const std::string& name, const std::filesystem::path& real,
                                                  Use use);
    Original& keep(const std::string& name, const std::filesystem::path& real);
    void keep_children(const std::string& name, const std::filesystem::path& real);
    void keep_content(const std::string& name, const std::filesystem::path& real, Original& file);
    void make_private(const std::string& name, const Original& file) const;
    void note_asset(const std::string& name, const std::filesystem::path& path);
    std::filesystem::path entropy_file();

    Recording& recording_;
    FileNames names_;
    History history_;
    bool is_private_, is_pure_replay_;

    std::mutex mutex_;
    std::set<std::string> changed_, hashed_, embedded_;
    std::vector<InputEvent> new_events_;
    std::vector<Fact> new_facts_;
    std::string trouble_; ///< Such as a full disk. It ends the recording, but not a person's play.
    std::uint64_t entropy_files_ = 0;
};

} // namespace tickreel::preload
