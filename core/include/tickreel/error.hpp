#pragma once

#include <stdexcept>

namespace tickreel {

/// Trouble that is not a fault in the game: bad usage, a bad file. Commands print it and exit with status 2.
/// A game may throw it too, to refuse an option's value or a level file.
struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Arguments that the kit cannot take. In the set-up they may come from an option; in a tick, the game has
/// crashed.
struct Misuse : Error {
    using Error::Error;
};

} // namespace tickreel
