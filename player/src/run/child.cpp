#include "run/child.hpp"
#include <fmt/format.h>
#include <sstream>
#include <tickreel/files.hpp>
#include <tickreel/recorder/claim.hpp>
#include <unistd.h>

namespace tickreel {
namespace {

namespace fs = std::filesystem;

constexpr const char* preload_variable = "TICKREEL_PRELOAD";
constexpr std::string_view no_preload = "the preload library " TICKREEL_PRELOAD_FILE " was not found beside "
                                        "this program: use the tickreel program, or name the library in "
                                        "TICKREEL_PRELOAD";

std::string variable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string prepended(const std::string& item, const char* name) {
    return variable(name).empty() ? item : item + ':' + variable(name);
}

/// A build tree has the layout of an install, and either may be moved.
std::optional<fs::path> find_preload() {
    std::error_code unknown;
    fs::path library = variable(preload_variable);
    if (library.empty())
        library = fs::read_symlink("/proc/self/exe", unknown).parent_path() / TICKREEL_PRELOAD_FILE;
    library = fs::canonical(library, unknown);
    return unknown ? std::nullopt : std::optional(library);
}

fs::path find_program(const std::string& name) {
    std::istringstream folders(name.find('/') == std::string::npos ? variable("PATH") : "");
    for (std::string folder; std::getline(folders, folder, ':');)
        if (access((fs::path(folder) / name).c_str(), X_OK) == 0) return fs::path(folder) / name;
    return name;
}

/// False for one that records by itself. A wrapper hides its game; the library then finds that out.
bool may_need_preload(const fs::path& program) {
    std::error_code unknown;
    if (!fs::is_regular_file(program, unknown) || access(program.c_str(), R_OK) != 0) return true;
    const std::string bytes = read_file(program);
    if (bytes.find(serves_requests_note) != std::string::npos) return false;
    if ((fs::status(program).permissions() & (fs::perms::set_gid | fs::perms::set_uid)) != fs::perms::none)
        throw Error(fmt::format("{} is setgid or setuid, and such a program ignores the preload library: "
                                "record a plain copy of it, made with cp",
                                shown(program)));
    // Every copy of SDL2 has the name of this variable in it.
    if (bytes.starts_with("\177ELF") && bytes.find("SDL_DYNAMIC_API") != std::string::npos)
        throw Error(
            fmt::format("{} has SDL linked statically, where the preload library cannot see its calls: "
                        "link it with the shared libSDL2, or give it a tickreel::Session",
                        shown(program)));
    return true;
}

void add_preload(Options& environment, const fs::path& library) {
    // LD_PRELOAD cannot hold a space.
    const bool by_name = library.string().find(' ') != std::string::npos;
    if (by_name) environment["LD_LIBRARY_PATH"] = prepended(library.parent_path(), "LD_LIBRARY_PATH");
    environment["LD_PRELOAD"] = prepended(by_name ? library.filename() : library, "LD_PRELOAD");
    environment["ASAN_OPTIONS"] = prepended("verify_asan_link_order=0", "ASAN_OPTIONS");
}

} // namespace

Options child_environment(const std::string& program, const Request& request) {
    Options environment;
    if (request.driver != Request::Driver::person && variable("SDL_VIDEODRIVER").empty())
        environment = headless_sdl_variables();

    const bool replays = !request.replay.empty();
    if (replays && request.header.way_in != way_preload) return environment;
    if (!may_need_preload(find_program(program)) && !replays) return environment;
    if (const std::optional<fs::path> library = find_preload())
        add_preload(environment, *library);
    else if (replays)
        throw Error(std::string(no_preload));
    return environment;
}

std::string why_nothing_is_recorded() {
    if (!find_preload()) return fmt::format("it is not built with tickreel, and {}", no_preload);
    return "it must be built with tickreel, or draw a frame through the shared libSDL2. Static SDL, SDL 1.2 "
           "and "
           "setgid programs are out of the preload library's reach";
}

} // namespace tickreel
