#include "preload/files.hpp"
#include "preload/disk.hpp"
#include "preload/hook.hpp"
#include <algorithm>
#include <dirent.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <tickreel/files.hpp>
#include <tickreel/hash.hpp>
#include <tickreel/recorder/claim.hpp>
#include <unistd.h>

namespace tickreel::preload {

namespace fs = std::filesystem;
using Kind = Original::Kind;

namespace {

bool is_write(Files::Use use) {
    using enum Files::Use;
    return use != look && use != list && use != read;
}

std::string parent_of(const std::string& name) { return name.substr(0, name.rfind('/')); }

} // namespace

Files::Files(Recording& recording, Clock& clock)
    : recording_(recording), clock_(clock), process_(getpid()), names_(private_folder(recording.request())),
      history_(recording.request()), is_private_(!recording.feed().live()),
      is_pure_replay_(recording.request().driver == Request::Driver::nobody) {
    for (const char* root : {"~", ".", "@", ""}) history_.files[root].kind = Kind::folder;
    // A reel may have one file under two names, and its content under only one.
    for (const bool has_content : {false, true})
        for (const auto& [name, file] : history_.files)
            if (file.content.has_value() == has_content) make_private(name, file);
    new_events_ = history_.left_behind;
}

std::string Files::resolve(int folder, const char* path, Use use) {
    if (*path == '\0') return path;
    const int before = errno;
    std::optional<fs::path> other;
    try {
        const std::scoped_lock lock(mutex_);
        const auto [real, is_moved] = locate(folder, path);
        if (is_moved) other = real;
        if (this_thread.is_game_thread) now_ = clock_.now();
        if (real == "/dev/urandom" || real == "/dev/random") other = entropy_file();
        if (!is_no_file(real.native())) {
            const std::string name = known_name(names_.name_of(real, *path != '/'));
            if (std::optional<fs::path> copy = redirect(name, real, use)) other = std::move(copy);
        }
    } catch (const std::exception& error) {
        if (!recording_.feed().live()) recording_.fail(error.what());
        const std::scoped_lock lock(mutex_);
        trouble_ = error.what();
        if (is_private_) other = forbidden; // So the real one is safe.
    }
    if (this_thread.is_game_thread) flush();
    errno = before;
    return other ? other->string() : path;
}

Files::Place Files::locate(int folder, const char* path) const {
    const fs::path given = absolute_path(folder, path);
    // Before `..` is taken out, which may lead from a private working folder to anywhere.
    const std::optional<fs::path> behind = names_.behind(given);
    const fs::path real = (behind.value_or(given) / "").lexically_normal().parent_path();
    if (!real.native().starts_with("/proc/")) return {real, behind.has_value()};
    const fs::path own = with_real_pid(real, process_);
    return {own, behind || own != real};
}

/// A file keeps the name under which it was first noted.
std::string Files::known_name(const std::string& name) const {
    if (history_.files.contains(name)) return name;
    for (const std::string& alias : names_.aliases_of(name))
        if (history_.files.contains(alias) || hashed_.contains(alias)) return alias;
    return name;
}

std::optional<fs::path> Files::redirect(const std::string& name, const fs::path& real, Use use) {
    const bool writes = is_write(use), is_saved = is_saved_state(name);
    if (is_changed_since_fork(name)) {
        keep(name, real);
        changed_.insert(name);
    }
    if (!is_saved && (use == Use::list || use == Use::read)) keep_loose_saves(name, real);
    if (!writes && !is_saved && !history_.files.contains(name)) {
        if (use == Use::read) note_asset(name, real);
        const std::string parent = known_name(parent_of(name));
        const bool is_cut_off =
            history_.files.contains(parent) && !is_folder_on_both_sides(parent, real.parent_path());
        return is_cut_off ? private_copy(name) : std::nullopt;
    }
    // After Ctrl-C the reel is closed, and it could not replay if a file that it has only hashed changed.
    if (writes && recording_.stopping() && hashed_.contains(name) && !embedded_.contains(name))
        return private_folder(recording_.request()) / "discarded";
    Original& file = keep(name, real);
    if (!changed_.contains(name)) {
        if (use == Use::create && file.kind != Kind::absent) return private_copy(name);
        if (writes && file.is_locked) return locked_path(file);
        // A folder of assets stays the real one, though the game may write a file in it.
        const bool has_assets = file.kind == Kind::folder && !is_saved && is_folder_on_both_sides(name, real);
        if (!writes && (file.kind == Kind::asset || has_assets)) {
            if (use == Use::read) note_asset(name, real);
            return is_private_ ? std::optional(real) : std::nullopt;
        }
        keep_for(use, name, real, file);
    }
    if (writes && file.kind != Kind::folder) note_change(name, use);
    return private_copy(name);
}

/// Notes as much of a file that is as it first was as this use of it brings to light.
void Files::keep_for(Use use, const std::string& name, const fs::path& real, Original& file) {
    const bool updates = use == Use::update || use == Use::retime;
    if (use == Use::look) return;
    if (file.kind == Kind::folder) keep_children(name, real);
    if (file.kind == Kind::asset && updates && is_private_)
        fs::copy_file(real, names_.private_path(name), fs::copy_options::overwrite_existing);
    if (file.kind != Kind::file) return;
    if (use == Use::read && file.content && !is_saved_state(name))
        note_asset(name, names_.private_path(name));
    else if (use == Use::read || updates || (is_write(use) && hashed_.contains(name)))
        keep_content(name, real, file);
}

std::optional<fs::path> Files::private_copy(const std::string& name) const {
    return is_private_ ? std::optional(names_.private_path(name)) : std::nullopt;
}

/// A private copy must refuse what the real file did, which its permissions would not do for root.
std::optional<fs::path> Files::locked_path(const Original& file) const {
    if (!is_private_) return {};
    return file.kind == Kind::absent ? "/proc/self/nothing-can-be-made-here" : forbidden;
}

/// False if the game has removed its private copy, or this machine has no such folder.
bool Files::is_folder_on_both_sides(const std::string& name, const fs::path& real) const {
    std::error_code absent;
    return !is_private_ ||
           (fs::is_directory(real, absent) && fs::is_directory(names_.private_path(name), absent));
}

void Files::note_change(const std::string& name, Use use) {
    changed_.insert(name);
    if (use == Use::retime)
        written_.erase(name);
    else
        written_[name] = now_;
    if (has_forked_ && is_private_) write_file(change_mark(name), "");
}

/// After a fork, the processes tell each other by these which private copies are no longer as they first
/// were.
fs::path Files::change_mark(const std::string& name) const {
    const std::string copy = names_.private_path(name);
    return private_folder(recording_.request()) /
           fmt::format("changed-{:016x}", hash_bytes(std::as_bytes(std::span(copy))));
}

bool Files::is_changed_since_fork(const std::string& name) const {
    return has_forked_ && fs::exists(change_mark(name));
}

void Files::begin_fork() {
    mutex_.lock();
    has_forked_ = true;
}

void Files::end_fork() { mutex_.unlock(); }

std::optional<Nanos> Files::modified(int folder, const char* path) {
    const std::scoped_lock lock(mutex_);
    const fs::path real = locate(folder, path).real;
    const std::string name = known_name(names_.name_of(real, *path != '/'));
    // The bot's date may be before that of the saves, and what it writes is still the newest.
    if (const auto written = written_.find(name); written != written_.end())
        return std::max(clock_.origin_of(CLOCK_REALTIME), newest_ + std::chrono::seconds(1)) +
               written->second;
    const auto known = history_.files.find(name);
    if (known == history_.files.end() || changed_.contains(name) || !is_saved_state(name)) return {};
    std::optional<std::int64_t>& time = known->second.modified;
    if (struct stat status{}; !time && !is_pure_replay_ && stat(real.c_str(), &status) == 0)
        new_events_.push_back(time_event(name, time.emplace(length_of(status.st_mtim).count())));
    if (!time) return {};
    newest_ = std::max(newest_, length_of(timespec_of(Nanos(*time))));
    return Nanos(*time);
}

/// A replay has none of the user's settings and saves but those in its reel.
Original& Files::keep(const std::string& any_name, const fs::path& real) {
    const std::string name = known_name(any_name);
    if (const auto known = history_.files.find(name); known != history_.files.end()) return known->second;
    keep(parent_of(name), real.parent_path());
    Original& file = history_.files[name];
    if (!is_pure_replay_ || !is_saved_state(name)) file = look_at(real);
    file.is_locked = !is_pure_replay_ && is_locked(real);
    make_private(name, file);
    if (!is_pure_replay_) new_events_.push_back(existence_event(name, file));
    return file;
}

void Files::keep_children(const std::string& name, const fs::path& real) {
    if (is_pure_replay_) return;
    for (const std::string& child : children_of(real)) keep(fmt::format("{}/{}", name, child), real / child);
}

void Files::keep_loose_saves(const std::string& name, const fs::path& real) {
    std::error_code absent;
    if (is_pure_replay_ || is_installed(real) || !fs::is_directory(real, absent)) return;
    if (std::exchange(keep(name, real).is_listed, true)) return;
    new_events_.push_back(listed_event(name));
    for (const std::string& child : children_of(real))
        if (const std::string save = fmt::format("{}/{}", name, child); is_loose_save(save))
            keep(save, real / child);
}

void Files::overlay(int folder, Entries& entries) {
    if (!is_private_) return;
    const std::scoped_lock lock(mutex_);
    const auto [real, is_moved] = locate(folder, "");
    const std::string name = known_name(names_.name_of(real, true));
    const auto known = history_.files.find(name);
    if (is_moved || known == history_.files.end()) return;
    const fs::path copies = names_.private_path(name);
    const std::set<std::string> copied = children_of(copies);
    std::erase_if(entries, [&](const auto& entry) {
        const std::string child = known_name(fmt::format("{}/{}", name, entry.first));
        return !copied.contains(entry.first) &&
               (history_.files.contains(child) || (known->second.is_listed && is_loose_save(child)));
    });
    std::error_code gone;
    for (const std::string& child : copied)
        if (unsigned char& type = entries[child]; type != DT_LNK)
            type = fs::is_directory(copies / child, gone) ? DT_DIR : DT_REG;
}

void Files::keep_content(const std::string& name, const fs::path& real, Original& file) {
    const bool may_fetch = !is_pure_replay_ || !is_saved_state(name);
    if (!file.content && may_fetch && look_at(real).kind == Kind::file) {
        file.size = file.content.emplace(read_file(real)).size();
        make_private(name, file);
        if (!is_pure_replay_)
            std::ranges::move(content_events(name, *file.content), std::back_inserter(new_events_));
    }
    if (file.content && embedded_.insert(name).second)
        new_facts_.push_back({Fact::Topic::embedded_file, name, std::to_string(file.size)});
}

void Files::make_private(const std::string& name, const Original& file) const {
    const fs::path path = names_.private_path(name);
    if (!is_private_ || file.kind == Kind::absent || is_changed_since_fork(name)) return;
    fs::create_directories(file.kind == Kind::folder ? path : path.parent_path());
    if (file.kind == Kind::folder) return;
    write_file(path, file.content.value_or(""));
    fs::resize_file(path, file.size);
}

void Files::note_asset(const std::string& name, const fs::path& path) {
    if (hashed_.contains(name)) return;
    if (const std::optional<std::uint64_t> hash = hash_file(path)) {
        hashed_.insert(name);
        new_facts_.push_back({Fact::Topic::asset, name, fmt::format("{:016x}", *hash)});
    } else if (history_.assets.contains(name)) {
        throw Error(fmt::format("the asset {} is missing", printable(name)));
    }
}

fs::path Files::entropy_file() {
    std::vector<std::uint64_t> words(8192);
    std::uint64_t state =
        detail::scramble(detail::scramble(recording_.request().header.seed) + ++entropy_files_);
    for (std::uint64_t& word : words) word = detail::scramble(++state);
    const fs::path path = private_folder(recording_.request()) / "entropy";
    fs::remove(path); // One that is open keeps its own bytes.
    write_file(path, as_text(std::as_bytes(std::span(words))));
    return path;
}

std::string Files::confine(const std::string& command) const {
    return is_private_ ? names_.privatise(command) : command;
}

void Files::flush() {
    const std::scoped_lock lock(mutex_);
    if (!trouble_.empty()) recording_.tape().stop(trouble_);
    for (Fact& fact : std::exchange(new_facts_, {})) recording_.note(std::move(fact));
    recording_.feed().add({{}, std::exchange(new_events_, {})});
}

} // namespace tickreel::preload
