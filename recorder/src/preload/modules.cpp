#include "preload/hook.hpp"
#include <algorithm>
#include <array>
#include <dlfcn.h>
#include <link.h>
#include <span>
#include <tickreel/recorder/claim.hpp>

namespace tickreel::preload {
namespace {

struct Segment {
    std::uintptr_t start = 0, size = 0;
    bool is_game = false;
    std::size_t module = 0; ///< Its place in the order of loading.

    [[nodiscard]] bool holds(std::uintptr_t address) const { return address - start < size; }
};

constexpr auto device_libraries = std::to_array<std::string_view>(
    {"libSDL2-",     "libSDL3",    "libSDL2_mixer", "libX",     "libxcb",   "libxkb",     "libwayland",
     "libdecor",     "libGL",      "libEGL",        "libdrm",   "libgbm",   "libudev",    "libdbus",
     "libsystemd",   "libasound",  "libpulse",      "libsndio", "libjack",  "libopenal",  "libfluidsynth",
     "libinstpatch", "libmodplug", "libxmp",        "libasan",  "libubsan", "libtickreel"});

/// These have to be ready before the recording is, wherever they are kept.
constexpr auto needed_libraries = std::to_array<std::string_view>(
    {"libstdc++", "libc++", "libgcc_s", "libfmt", "libzstd", "libxxhash", "libhwy"});

/// Calls `visit` with each module and its place in the order of loading.
template <class Visit> void for_each_module(Visit visit) {
    std::size_t index = 0;
    auto next = [&](const dl_phdr_info& module) { visit(module, index++); };
    dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t /*size*/, void* to) {
            (*static_cast<decltype(next)*>(to))(*module);
            return 0;
        },
        &next);
}

/// How many modules the program was linked with. The first call comes before any constructor has opened more.
std::size_t linked_modules() {
    constinit static std::size_t count = 0;
    if (count == 0) for_each_module([](const dl_phdr_info& /*module*/, std::size_t /*index*/) { ++count; });
    return count;
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }
std::string_view folder_name(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }

bool is_among(std::string_view path, std::span<const std::string_view> names) {
    return std::ranges::any_of(names, [&](auto name) { return file_name(path).starts_with(name); });
}

/// A game's own code may be in any library that it links. What is loaded later from the system is a driver.
bool is_game_module(std::string_view path, std::size_t index) {
    if (index >= linked_modules() && (path.starts_with("/usr/lib") || path.starts_with("/lib"))) return false;
    return !is_among(path, device_libraries);
}

Segment segment_of(std::uintptr_t address) {
    Segment found{address, 1, true}; // Code made at run time is the game's.
    for_each_module([&](const dl_phdr_info& module, std::size_t index) {
        for (const auto& header : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
            const Segment segment{module.dlpi_addr + header.p_vaddr, header.p_memsz};
            if (header.p_type == PT_LOAD && segment.holds(address))
                found = {segment.start, segment.size, is_game_module(module.dlpi_name, index), index};
        }
    });
    return found;
}

/// The names of all that the module imports and exports.
std::string_view dynamic_names(const dl_phdr_info& module) {
    std::uintptr_t start = 0, size = 0;
    // NOLINTBEGIN(performance-no-int-to-ptr)
    for (const auto& header : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
        if (header.p_type != PT_DYNAMIC) continue;
        for (auto* entry = reinterpret_cast<const ElfW(Dyn)*>(module.dlpi_addr + header.p_vaddr);
             entry->d_tag != DT_NULL; ++entry) {
            if (entry->d_tag == DT_STRTAB) start = entry->d_un.d_ptr;
            if (entry->d_tag == DT_STRSZ) size = entry->d_un.d_val;
        }
    }
    // The loader relocates the entry only where it may write.
    return {reinterpret_cast<const char*>(start < module.dlpi_addr ? start + module.dlpi_addr : start), size};
    // NOLINTEND(performance-no-int-to-ptr)
}

} // namespace

void* next_symbol(const char* name) {
    // Before glibc 2.36, RTLD_NEXT finds a function's oldest version, and these differ from the present ones.
    for (const auto& [family, version] :
         {std::pair("pthread_cond_", "GLIBC_2.3.2"), {"glob", "GLIBC_2.27"}, {"nftw", "GLIBC_2.3.3"}})
        if (std::string_view(name).starts_with(family))
            if (void* symbol = dlvsym(RTLD_NEXT, name, version)) return symbol;
    if (void* symbol = dlsym(RTLD_NEXT, name)) return symbol;
    // A plug-in's libraries are out of RTLD_NEXT's sight.
    for (const char* library : {"libSDL2-2.0.so.0", "libSDL2_mixer-2.0.so.0", "libSDL-1.2.so.0",
                                "libSDL_mixer-1.2.so.0", "libGL.so.1", "libOpenGL.so.0", "libGLESv2.so.2"})
        if (void* handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD))
            if (void* symbol = dlsym(handle, name)) return symbol;
    return nullptr;
}

bool is_game_code(const void* address) {
    constinit thread_local std::array<Segment, 16> known{};
    constinit thread_local std::size_t oldest = 0;
    const auto place = reinterpret_cast<std::uintptr_t>(address);
    for (const Segment& segment : known)
        if (segment.holds(place)) return segment.is_game;
    return (known[oldest++ % known.size()] = segment_of(place)).is_game;
}

bool is_own_library(const void* address) {
    // What a constructor opens is not the game's: SDL, for one, is only half ready then.
    Dl_info library{}, libc{};
    if (segment_of(reinterpret_cast<std::uintptr_t>(address)).module >= linked_modules() ||
        dladdr(address, &library) == 0 || dladdr(next_symbol("gnu_get_libc_version"), &libc) == 0)
        return false;
    const std::string_view path = library.dli_fname;
    return folder_name(path) != folder_name(libc.dli_fname) && !is_among(path, device_libraries) &&
           !is_among(path, needed_libraries);
}

bool game_imports(std::string_view function) {
    bool found = false;
    for_each_module([&](const dl_phdr_info& module, std::size_t index) {
        found = found || (is_game_module(module.dlpi_name, index) &&
                          dynamic_names(module).find(function) != std::string_view::npos);
    });
    return found;
}

bool serves_own_requests() {
    Dl_info self{};
    dladdr(device_libraries.data(), &self);
    bool serves = false;
    for_each_module([&](const dl_phdr_info& module, std::size_t /*index*/) {
        if (module.dlpi_addr == reinterpret_cast<std::uintptr_t>(self.dli_fbase)) return;
        for (const auto& header : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
            if (header.p_type != PT_NOTE) continue;
            // NOLINTNEXTLINE(performance-no-int-to-ptr)
            const std::string_view notes(reinterpret_cast<const char*>(module.dlpi_addr + header.p_vaddr),
                                         header.p_memsz);
            serves = serves || notes.find(serves_requests_note) != std::string_view::npos;
        }
    });
    return serves;
}

} // namespace tickreel::preload
