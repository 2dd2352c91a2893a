#pragma once

#include "state/subscripts.hpp"
#include <string>
#include <vector>

namespace tickreel {

/// The way from the root to the field being compared. It is put into words only when there is something to
/// say.
class Trail {
public:
    explicit Trail(std::vector<std::string> ignored_patterns)
        : patterns_(std::move(ignored_patterns)), idle_patterns_(patterns_) {}

    struct Step {
        std::string_view member;
        Subscripts* rows = nullptr;
        std::size_t row = 0;
    };

    class Scope {
    public:
        Scope(Trail& trail, Step step) : trail_(trail) { trail_.steps_.push_back(step); }
        ~Scope() { trail_.steps_.pop_back(); }
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;

    private:
        Trail& trail_;
    };

    [[nodiscard]] Scope enter(std::string_view member) { return {*this, {member}}; }
    [[nodiscard]] Scope enter(Subscripts& rows, std::size_t row) { return {*this, {{}, &rows, row}}; }

    [[nodiscard]] std::string path() const;
    [[nodiscard]] bool ignored();
    [[nodiscard]] const std::vector<std::string>& idle_patterns() const { return idle_patterns_; }

private:
    std::vector<std::string> patterns_, idle_patterns_;
    std::vector<Step> steps_;
};

} // namespace tickreel
