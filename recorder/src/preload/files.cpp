#include "preload/files.hpp"
#include "preload/hook.hpp"
#include <algorithm>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <tickreel/files.hpp>
#include <tickreel/hash.hpp>
#include <tickreel/recorder/claim.hpp>
#include <unistd.h>

namespace tickreel::preload {
namespace {

namespace fs = std::filesystem;
using Kind = Original::Kind;

bool is_no_file(std::string_view path) {
    return std::ranges::any_of(std::array{"/dev/", "/proc/", "/sys/"},
                               [&](auto start) { return path.starts_with(start); });
}

fs::path absolute_path(int folder, const char* path) {
    std::error_code gone;
    fs::path whole = path;
    if (whole.is_relative())
        whole = (folder == AT_FDCWD ? fs::current_path(gone)
                                    : fs::read_symlink(fmt::format("/proc/self/fd/{}", folder), gone)) /
                whole;
    return (whole / "").lexically_normal().parent_path();
}

Original look_at(const fs::path& path) {
    std::error_code absent;
    if (fs::is_directory(path, absent)) return {Kind::folder};
    if (!fs::exists(path, absent)) return {};
    const std::uintmax_t size = fs::file_size(path, absent);
    if (absent || size > largest_embedded_file || access(path.c_str(), R_OK) != 0) return {Kind::asset};
    return {Kind::file, size};
}

std::optional<std::uint64_t> hash_file(const fs::path& path) {
    std::error_code no_file;
    const std::uintmax_t size = fs::file_size(path, no_file);
    if (no_file) return {};
    if (size == 0) return hash_bytes({});
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
    close(file);
    if (bytes == MAP_FAILED) return {};
    const std::uint64_t hash = hash_bytes({static_cast<const std::byte*>(bytes), size});
    munmap(bytes, size);
    return hash;
}

} // namespace

Files::Files(Recording& recording)
    : recording_(recording), names_(private_folder(recording.request())), history_(recording.request()),
      is_private_(!recording.feed().live()),
      is_pure_replay_(recording.request().driver == Request::Driver::nobody) {
    for (const char* root : {"~", ".", "@", ""}) history_.files[root] = {Kind::folder};
    for (const auto& [name, file] : history_.files) make_private(name, file);
    new_events_ = history_.left_behind;
}

std::string Files::resolve(int folder, const char* path, Use use) {
    if (*path == '\0') return path;
    const int before = errno;
    std::optional<fs::path> other;
    try {
        const std::scoped_lock lock(mutex_);
        const fs::path real = absolute_path(folder, path);
        if (real == "/dev/urandom" || real == "/dev/random") other = entropy_file();
        if (!is_no_file(real.native())) {
            const std::string name = names_.name_of(real, *path != '/');
            other = redirect(name, real == names_.private_path(name) ? names_.real_path(name) : real, use);
        }
    } catch (const std::exception& error) {
        if (!recording_.feed().live()) recording_.fail(error.what());
        const std::scoped_lock lock(mutex_);
        trouble_ = error.what();
        if (is_private_) other = ""; // No file has this name, so the real one is safe.
    }
    if (this_thread.is_game_thread) flush();
    errno = before;
    return other ? other->string() : path;
}

std::optional<fs::path> Files::redirect(const std::string& name, const fs::path& real, Use use) {
    const bool writes = use == Use::update || use == Use::replace, is_saved = is_saved_state(name);
    if (!writes && !is_saved && !history_.files.contains(name)) {
        if (use == Use::read) note_asset(name, real);
        return {};
    }
    // After Ctrl-C the reel is closed, and it could not replay if a file that it has only hashed changed.
    if (writes && recording_.stopping() && hashed_.contains(name) && !embedded_.contains(name))
        return private_folder(recording_.request()) / "discarded";
    Original& file = keep(name, real);
    if (!changed_.contains(name)) {
        // A folder of assets stays the real one, though the game may write a file in it.
        if (!writes && (file.kind == Kind::asset || (file.kind == Kind::folder && !is_saved))) {
            if (use == Use::read) note_asset(name, real);
            return is_private_ ? std::optional(real) : std::nullopt;
        }
        if (file.kind == Kind::folder && (use == Use::list || use == Use::read)) keep_children(name, real);
        if (file.kind == Kind::asset && use == Use::update && is_private_)
            fs::copy_file(real, names_.private_path(name), fs::copy_options::overwrite_existing);
        if (file.kind == Kind::file && use == Use::read && !is_saved && file.content)
            note_asset(name, names_.private_path(name));
        else if (file.kind == Kind::file &&
                 (use == Use::read || use == Use::update || (writes && hashed_.contains(name))))
            keep_content(name, real, file);
        if (writes && file.kind != Kind::folder) changed_.insert(name);
    }
    return is_private_ ? std::optional(names_.private_path(name)) : std::nullopt;
}

/// A replay has none of the user's settings and saves but those in its reel.
Original& Files::keep(const std::string& name, const fs::path& real) {
    if (const auto known = history_.files.find(name); known != history_.files.end()) return known->second;
    keep(name.substr(0, name.rfind('/')), real.parent_path());
    Original& file = history_.files[name];
    if (!is_pure_replay_ || !is_saved_state(name)) file = look_at(real);
    make_private(name, file);
    if (!is_pure_replay_) new_events_.push_back(existence_event(name, file));
    return file;
}

void Files::keep_children(const std::string& name, const fs::path& real) {
    if (is_pure_replay_) return;
    std::error_code unreadable;
    std::set<std::string> children;
    for (const fs::directory_entry& entry : fs::directory_iterator(real, unreadable))
        children.insert(entry.path().filename());
    for (const std::string& child : children) keep(fmt::format("{}/{}", name, child), real / child);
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
    if (!is_private_ || file.kind == Kind::absent) return;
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
