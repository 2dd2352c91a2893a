#pragma once

#include <stdexcept>

namespace tickreel {

/// Trouble that is not a fault in the game: bad usage, a bad file. Commands print it and exit with status 2.
/// A game may throw it too, to refuse an option's value or a level file.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

} // namespace tickreel
