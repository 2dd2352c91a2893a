#pragma once

#include "preload/clock.hpp"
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
        update,  ///< Change it, move it, or do what only a folder allows.
        retime,  ///< Give it a time of the game's choosing.
        create,  ///< Make it, unless it is there.
        replace, ///< Make, empty or remove it.
    };

    /// A folder's names, each with its `d_type`.
    using Entries = std::map<std::string, unsigned char>;

    /// What `resolve` gives for a file that the game may not change. Every call on it fails.
    static constexpr const char* forbidden = "";

    Files(Recording& recording, Clock& clock);

    /// The path to use in place of `path`, which is relative to the open `folder`. For any thread.
    std::string resolve(int folder, const char* path, Use use);
    /// When the file was last changed, if the game is to be told other than what the disk says. For the
    /// game's thread, after `resolve`.
    std::optional<Nanos> modified(int folder, const char* path);
    /// Brings the private copies into the listing of an open folder, if it is a real one. For any thread.
    void overlay(int folder, Entries& entries);
    /// The shell command to run in place of this one.
    [[nodiscard]] std::string confine(const std::string& command) const;
    /// Hands the recording what has been noted. For the game's thread.
    void flush();

    /// Around a `fork`. Both processes end it.
    void begin_fork();
    void end_fork();

    [[nodiscard]] const History& history() const { return history_; }

private:
    struct Place {
        std::filesystem::path real;
        bool is_moved = false; ///< The path as the game gave it does not lead there.
    };

    [[nodiscard]] Place locate(int folder, const char* path) const;
    [[nodiscard]] std::string known_name(const std::string& name) const;
    [[nodiscard]] std::filesystem::path change_mark(const std::string& name) const;
    [[nodiscard]] bool is_changed_since_fork(const std::string& name) const;
    [[nodiscard]] std::optional<std::filesystem::path> private_copy(const std::string& name) const;
    [[nodiscard]] std::optional<std::filesystem::path> locked_path(const Original& file) const;
    [[nodiscard]] bool is_folder_on_both_sides(const std::string& name,
                                               const std::filesystem::path& real) const;
    void note_change(const std::string& name, Use use);
    std::optional<std::filesystem::path> redirect(const std::string& name, const std::filesystem::path& real,
                                                  Use use);
    Original& keep(const std::string& any_name, const std::filesystem::path& real);
    void keep_for(Use use, const std::string& name, const std::filesystem::path& real, Original& file);
    void keep_children(const std::string& name, const std::filesystem::path& real);
    void keep_loose_saves(const std::string& name, const std::filesystem::path& real);
    void keep_content(const std::string& name, const std::filesystem::path& real, Original& file);
    void make_private(const std::string& name, const Original& file) const;
    void note_asset(const std::string& name, const std::filesystem::path& path);
    std::filesystem::path entropy_file();

    Recording& recording_;
    Clock& clock_;
    pid_t process_;
    FileNames names_;
    History history_;
    bool is_private_, is_pure_replay_;

    std::mutex mutex_;
    std::set<std::string> changed_, hashed_, embedded_;
    std::map<std::string, Nanos> written_; ///< By the game's clock.
    Nanos now_{};                          ///< That clock, for other threads.
    Nanos newest_{};                       ///< Of the original times that the game has been told.
    bool has_forked_ = false;
    std::vector<InputEvent> new_events_;
    std::vector<Fact> new_facts_;
    std::string trouble_; ///< Such as a full disk. It ends the recording, but not a person's play.
    std::uint64_t entropy_files_ = 0;
};

/// The host's. Unlike the host, they go on in a forked child.
extern Files* game_files;

} // namespace tickreel::preload
