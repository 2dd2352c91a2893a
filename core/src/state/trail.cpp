#include "state/trail.hpp"

namespace tickreel {
namespace {

/// Whether the pattern matches the path or one of its parents. Brackets are literal, unlike a shell's.
bool covers(std::string_view pattern, std::string_view path) {
    std::size_t p = 0, i = 0;
    std::size_t after_star = std::string_view::npos, star_end = 0;
    while (true) {
        if (p == pattern.size() && (i == path.size() || path[i] == '.' || path[i] == '[')) return true;
        if (p < pattern.size() && pattern[p] == '*') {
            after_star = ++p;
            star_end = i;
        } else if (p < pattern.size() && i < path.size() && pattern[p] == path[i]) {
            ++p;
            ++i;
        } else if (after_star != std::string_view::npos && star_end < path.size()) {
            p = after_star;
            i = ++star_end;
        } else {
            return false;
        }
    }
}

} // namespace

std::string Trail::path() const {
    std::string path;
    for (const Step& step : steps_) {
        if (step.rows != nullptr)
            path += step.rows->text(step.row);
        else
            append_member(path, step.member);
    }
    return path;
}

bool Trail::ignored() {
    if (patterns_.empty()) return false;
    const std::string here = path();
    bool covered = false;
    for (const std::string& pattern : patterns_) {
        if (!covers(pattern, here)) continue;
        covered = true;
        std::erase(idle_patterns_, pattern);
    }
    return covered;
}

} // namespace tickreel
