#pragma once

// Between the fields of a game's own structs and the feed.

#include "session/recording.hpp"
#include <set>
#include <tickreel/recorder/input_archive.hpp>

namespace tickreel {

/// Records the fields that it is shown.
class FieldSampler final : public InputVisitor {
public:
    /// The player's fields are recorded only while a person plays. Otherwise they are the bot's to set.
    FieldSampler(Recording& recording, bool of_player) : recording_(recording), of_player_(of_player) {}

    void number(const std::string& path, Scalar value, std::span<const int> choices) override;
    void text(const std::string& path, std::string& value) override;

private:
    /// True the first time.
    bool sample(const std::string& path, const std::string& value);

    Recording& recording_;
    bool of_player_;
    std::set<std::string> known_;
};

/// Gives the fields that it is shown their recorded values.
class FieldLoader final : public InputVisitor {
public:
    explicit FieldLoader(Recording& recording) : recording_(recording) {}

    void number(const std::string& path, Scalar value, std::span<const int> choices) override;
    void text(const std::string& path, std::string& value) override;

private:
    Recording& recording_;
};

} // namespace tickreel
