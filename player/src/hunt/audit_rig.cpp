#include "hunt/audit_rig.hpp"
#include "judge/verify.hpp"
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/reel/reader.hpp>
#ifdef __linux__
#include <sys/personality.h>
#endif

namespace tickreel {

namespace embedded {
extern const std::string_view audit_shim;
}

namespace {

namespace fs = std::filesystem;

#ifdef __linux__
std::string_view shim_library() { return embedded::audit_shim; }
#else
std::string_view shim_library() { return {}; }
#endif

/// What children inherit from this process, changed for as long as this lives.
class Inheritance {
public:
    Inheritance() = default;
    Inheritance(const Inheritance&) = delete;
    Inheritance& operator=(const Inheritance&) = delete;

    ~Inheritance() {
        for (const auto& [name, value] : before_) value ? setenv(name, value->c_str(), 1) : unsetenv(name);
#ifdef __linux__
        if (persona_ != -1) personality(persona_);
#endif
    }

    void set(const char* name, const std::string& value) {
        const char* old = std::getenv(name);
        before_.emplace_back(name, old != nullptr ? std::optional<std::string>(old) : std::nullopt);
        setenv(name, value.c_str(), 1);
    }

    void append(const char* name, const std::string& value) {
        const char* old = std::getenv(name);
        set(name, old != nullptr && *old != '\0' ? fmt::format("{}:{}", old, value) : value);
    }

    void fix_addresses() {
#ifdef __linux__
        constexpr unsigned long query = 0xFFFFFFFF;
        persona_ = personality(personality(query) | ADDR_NO_RANDOMIZE);
#endif
    }

private:
    std::vector<std::pair<const char*, std::optional<std::string>>> before_;
    int persona_ = -1;
};

/// Every variable is as long under one condition as under another, or the stack would move.
void hold(Inheritance& inheritance, const Conditions& conditions, const fs::path& library,
          const fs::path& receipt) {
    const auto [fill, layout, pace, random] = conditions.variants;
    const bool by_name = library.string().find(' ') != std::string::npos; // LD_PRELOAD cannot hold a space.
    if (by_name) inheritance.append("LD_LIBRARY_PATH", library.parent_path());
    inheritance.append("LD_PRELOAD", by_name ? library.filename() : library);
    inheritance.set(shim::receipt_variable, receipt.string());
    inheritance.set(shim::variants_variable,
                    fmt::format("{}{}{}{}", static_cast<int>(fill), static_cast<int>(layout),
                                static_cast<int>(pace), random));
    inheritance.append("GLIBC_TUNABLES", conditions.without_fma ? "glibc.cpu.hwcaps=-FMA,-FMA4"
                                                                : "glibc.cpu.hwcaps=-NIL,-NONE");
    if (!conditions.random_addresses) inheritance.fix_addresses();
}

/// With the same arguments, so that its `main` comes to tickreel's by the same road.
std::vector<std::string> own_command() {
    std::error_code no_proc;
    std::vector<std::string> words{fs::read_symlink("/proc/self/exe", no_proc).string()};
    if (no_proc) throw Error("this program cannot find itself to start again: name it after --");
    std::ifstream arguments("/proc/self/cmdline");
    std::string word;
    for (std::getline(arguments, word, '\0'); std::getline(arguments, word, '\0');) words.push_back(word);
    return words;
}

} // namespace

Rig::Rig(const Program& program, const std::vector<std::string>& command, const fs::path& reel,
         const ReplaySettings& settings)
    : program_(program), command_(command.empty() ? own_command() : command), timeout_(settings.timeout),
      request_(replay_request(reel, ReelReader(reel).header(), settings)) {
    if (shim_library().empty())
        grip_ = Grip::none;
    else
        write_file(home_ / "audit.so", shim_library());
}

TickSource& Rig::replay(const Conditions& conditions) {
    if (conditions.loose || !conditions.other_build.empty() || grip_ == Grip::none)
        return run(conditions, false);
    if (grip_) return run(conditions, true);

    // A static, emulated or sanitised program does not take the library, and may not even start with it.
    const fs::path receipt = home_ / "receipt";
    try {
        run(conditions, true);
    } catch (const Error&) {
        if (fs::exists(receipt)) throw;
    }
    grip_ = !fs::exists(receipt) ? Grip::none : fs::is_empty(receipt) ? Grip::all_but_heap : Grip::all;
    return grip_ == Grip::none ? run(conditions, false) : *ticks_;
}

TickSource& Rig::run(const Conditions& conditions, bool held) {
    ticks_.reset();
    const Scratch& scratch = scratch_.emplace(home_.path());
    Inheritance inheritance;
    if (held) hold(inheritance, conditions, home_ / "audit.so", home_ / "receipt");

    Request request = request_;
    request.conditions = conditions.asked;
    request.header.with_scene = conditions.with_scene;
    const Runner runner(program_,
                        conditions.other_build.empty()
                            ? command_
                            : std::vector<std::string>{"sh", "-c", conditions.other_build},
                        timeout_);
    ticks_ = runner.replay_child(std::move(request), scratch);
    return *ticks_;
}

bool cpu_has_fma() {
#if defined(__x86_64__) && defined(__GLIBC__)
    return __builtin_cpu_supports("fma") != 0;
#else
    return false;
#endif
}

} // namespace tickreel
