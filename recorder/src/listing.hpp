#pragma once

#include <string>
#include <tickreel/state/literal.hpp>
#include <vector>

namespace tickreel {

/// Such as `a, b, c`, or `none`.
template <class Names> std::string listing(const Names& names) {
    constexpr std::size_t most = 30;
    std::string text;
    std::size_t count = 0;
    for (const auto& name : names) {
        if (count++ == most) return text + ", ...";
        text += (text.empty() ? "" : ", ") + printable(name);
    }
    return count == 0 ? "none" : text;
}

/// Such as `; did you mean "speed"?`.
std::string suggest(std::string_view name);
/// The same for the name that is closest to the one given, or nothing if none is close.
std::string did_you_mean(std::string_view given, const std::vector<std::string_view>& names);

} // namespace tickreel
