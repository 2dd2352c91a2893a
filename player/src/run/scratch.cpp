#include "run/scratch.hpp"
#include <cstring>
#include <fmt/format.h>
#include <tickreel/error.hpp>
#include <tickreel/files.hpp>
#include <unistd.h>

namespace tickreel {

namespace fs = std::filesystem;

Scratch::Scratch(const fs::path& parent) {
    std::string name = fs::absolute(parent / "tickreel-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr)
        throw Error(fmt::format("cannot make a folder in {}: {}", shown(parent), std::strerror(errno)));
    path_ = name;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

const fs::path& Scratch::path() const {
    if (!made_) fs::create_directory(path_);
    made_ = true;
    return path_;
}

fs::path sibling_of(const fs::path& file) {
    return fs::weakly_canonical(file) += fmt::format(".{}.new", getpid());
}

void replace_file(const fs::path& source, const fs::path& target) {
    sync_to_disk(source);
    if (fs::exists(target)) fs::permissions(source, fs::status(target).permissions());
    fs::rename(source, fs::weakly_canonical(target));
}

void copy_over(const fs::path& source, const fs::path& target) {
    const fs::path beside = sibling_of(target);
    try {
        fs::copy_file(source, beside, fs::copy_options::overwrite_existing);
        replace_file(beside, target);
    } catch (const fs::filesystem_error& error) {
        std::error_code ignored;
        fs::remove(beside, ignored);
        throw Error(fmt::format("cannot write {}: {}", shown(target), error.code().message()));
    }
}

void write_whole(const fs::path& file, std::string_view bytes) {
    const Scratch scratch;
    write_file(scratch / "whole", bytes);
    copy_over(scratch / "whole", file);
}

} // namespace tickreel
