#pragma once

#include <chrono>
#include <functional>
#include <string>

namespace tickreel {

/// Tells stderr how long work is going, and nothing of short work. On a terminal it is one line, rewritten in
/// place. In a log it is a new line, ever more seldom.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { clear(); }

    /// Asks for the text only if it is time to show it.
    void update(const std::function<std::string()>& text);
    /// Makes way for a result.
    void clear();

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    bool in_place_;
    double due_; ///< In seconds from the start.
    bool on_screen_ = false;
};

} // namespace tickreel
