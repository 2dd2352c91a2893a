#pragma once

#include <tickreel/error.hpp>

namespace tickreel {

/// A type has no way to be loaded. Any other `Error` from `restore` means that its load does not match its
/// save.
struct Unloadable : Error {
    using Error::Error;
};

} // namespace tickreel
