#include "support/shell.hpp"
#include <csignal>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>
#include <set>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <thread>
#include <tickreel/files.hpp>
#include <unistd.h>

namespace tests {

namespace fs = std::filesystem;

std::string Outcome::json(const std::string& pointer) const {
    const nlohmann::json field = nlohmann::json::parse(out).at(nlohmann::json::json_pointer(pointer));
    return field.is_string() ? field.get<std::string>() : field.dump();
}

Background::Background(const fs::path& folder, const std::string& command) {
    static int count = 0;
    out_ = folder.parent_path() / fmt::format("{}.out", ++count);
    err_ = fs::path(out_).replace_extension(".err");
    const std::string script = fmt::format("exec >'{0}' 2>'{1}' </dev/null; cd '{2}'; unset DISPLAY "
                                           "WAYLAND_DISPLAY GITHUB_ACTIONS GITHUB_STEP_SUMMARY; ulimit -c 0; "
                                           "export PATH='{3}/bin:{3}/tests':\"$PATH\" TMPDIR='{4}'; {5}",
                                           out_.string(), err_.string(), folder.string(), TICKREEL_BUILD_DIR,
                                           (folder.parent_path() / "tmp").string(), command);
    pid_ = fork();
    if (pid_ == 0) {
        setpgid(0, 0);
        std::signal(SIGINT, SIG_DFL);
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        execlp("bash", "bash", "-c", script.c_str(), nullptr);
        _exit(127);
    }
    setpgid(pid_, pid_);
}

Background::~Background() {
    if (!running_) return;
    send(SIGTERM);
    for (int waited = 0; waited < 1000 && waitpid(pid_, nullptr, WNOHANG) == 0; ++waited) usleep(1000);
    send(SIGKILL);
}

void Background::send(int signal) const { kill(-pid_, signal); }

Outcome Background::wait() {
    int status = 0;
    wait_until([&] { return waitpid(pid_, &status, WNOHANG) != 0; });
    running_ = false;
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), tickreel::read_file(out_),
            tickreel::read_file(err_)};
}

void Background::await(const std::function<bool()>& condition) {
    wait_until([&] {
        siginfo_t ended{};
        waitid(P_PID, static_cast<id_t>(pid_), &ended, WEXITED | WNOHANG | WNOWAIT);
        if (condition()) return true;
        if (ended.si_pid == 0) return false;
        const Outcome outcome = wait();
        throw std::runtime_error(
            fmt::format("it ended too soon, with {}:\n{}{}", outcome.status, outcome.out, outcome.err));
    });
}

Sandbox::Sandbox() {
    std::string name = (fs::temp_directory_path() / "tickreel-test-XXXXXX").string();
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a folder");
    root_ = name;
    folder_ = root_ / "work";
    fs::create_directory(folder_);
    fs::create_directory(root_ / "tmp");
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

std::string Sandbox::must(const std::string& command) const {
    const Outcome outcome = run(command);
    if (outcome.status != 0)
        throw std::runtime_error(
            fmt::format("{} gave {}:\n{}{}", command, outcome.status, outcome.out, outcome.err));
    return outcome.out;
}

std::string Sandbox::read(const std::string& name) const { return tickreel::read_file(path(name)); }
void Sandbox::write(const std::string& name, const std::string& bytes) const {
    tickreel::write_file(path(name), bytes);
}

std::string Sandbox::files() const {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_))
        names.insert(entry.path().filename().string());
    return fmt::format("{}", fmt::join(names, " "));
}

Display::Display(const Sandbox& sandbox)
    : server_(sandbox.start(
          "exec Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset 3>../display")) {
    server_.await(
        [&] { return fs::exists(sandbox.path("../display")) && sandbox.read("../display").ends_with('\n'); });
    number_ = sandbox.read("../display");
    number_.pop_back();
}

void wait_until(const std::function<bool()>& condition) {
    using namespace std::chrono_literals;
    for (const auto end = std::chrono::steady_clock::now() + 15min; !condition();
         std::this_thread::sleep_for(1ms))
        if (std::chrono::steady_clock::now() > end) throw std::runtime_error("waited in vain");
}

} // namespace tests
