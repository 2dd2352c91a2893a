#pragma once

#include "support/catch.hpp"
#include <tickreel/error.hpp>
#include <tickreel/state.hpp>
#include <tickreel/state/diff.hpp>
#include <tickreel/state/text.hpp>

/// A struct that saves whatever the function does.
template <class Function> struct Saving {
    Function function;
    template <class Ar> void serialize(Ar& ar) { function(ar); }
};
template <class Function> Saving(Function) -> Saving<Function>;

template <class T> tickreel::Snapshot snapshot_of(const T& value) { return tickreel::Capturer()(value); }

template <class T> std::string text_of(const T& value) {
    const tickreel::Snapshot snapshot = snapshot_of(value);
    return tickreel::to_text(tickreel::Tree(snapshot).root());
}

inline std::string lines_of(const tickreel::Differences& differences) {
    std::string lines;
    for (const tickreel::Difference& d : differences.listed)
        lines += (lines.empty() ? "" : "\n") + d.path + ": " + d.expected.value_or("-") + " -> " +
                 d.actual.value_or("-") + (d.remark.empty() ? "" : " (" + d.remark + ')');
    return lines;
}

/// The message of the exception that the function throws.
template <class Function> std::string error_of(Function function) {
    try {
        function();
    } catch (const tickreel::Error& error) {
        return error.what();
    }
    return "no error";
}
