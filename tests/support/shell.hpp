#pragma once

// Runs real programs in a folder of their own.

#include <filesystem>
#include <functional>
#include <string>
#include <sys/types.h>

namespace tests {

struct Outcome {
    int status = 0; ///< 128 plus the signal if it was killed.
    std::string out, err;

    /// A field of the JSON on stdout, by a pointer such as `/results/0/status`. A string comes without its
    /// quotes.
    [[nodiscard]] std::string json(const std::string& pointer) const;
};

/// A shell command that runs while the test goes on. It is killed, with all that it started, when this goes.
class Background {
public:
    Background(const std::filesystem::path& folder, const std::string& command);
    ~Background();
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    /// To the command's whole process group, as a terminal does.
    void send(int signal) const;
    Outcome wait();
    /// Waits for something that the command is to bring about. Throws, with its output, if it ends first.
    void await(const std::function<bool()>& condition);

private:
    std::filesystem::path out_, err_;
    pid_t pid_;
    bool running_ = true;
};

/// A temporary folder. Commands run in it, without a display, and with the build's programs on their PATH.
class Sandbox {
public:
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    [[nodiscard]] Background start(const std::string& command) const { return {folder_, command}; }
    Outcome run(const std::string& command) const { return start(command).wait(); }
    /// For a step that is not what is being tested. Throws if it fails; returns its stdout.
    std::string must(const std::string& command) const;

    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }
    [[nodiscard]] std::string read(const std::string& name) const;
    void write(const std::string& name, const std::string& bytes) const;
    /// The names in the folder, sorted, with a space between.
    [[nodiscard]] std::string files() const;

private:
    std::filesystem::path root_, folder_;
};

/// An X server of its own.
class Display {
public:
    explicit Display(const Sandbox& sandbox);
    /// The command, with DISPLAY set.
    [[nodiscard]] std::string on(const std::string& command) const {
        return "export DISPLAY=:" + number_ + "; " + command;
    }

private:
    Background server_;
    std::string number_;
};

/// Throws if the condition has not come true within 15 minutes, which a whole build may need.
void wait_until(const std::function<bool()>& condition);

} // namespace tests
