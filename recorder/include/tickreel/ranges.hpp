#pragma once

#include <map>
#include <string>
#include <string_view>

namespace tickreel {

/// The values that the bot may give to the numbers in a game's `Input`.
struct Ranges {
    struct Range {
        double least, most;
    };

    /// `field` is a path as scripts write it, such as `aim.x`. Both ends are included.
    void set(std::string_view field, double least, double most) {
        fields[std::string(field)] = {least, most};
    }

    std::map<std::string, Range> fields;
};

} // namespace tickreel
