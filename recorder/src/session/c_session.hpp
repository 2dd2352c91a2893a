#pragma once

#include <tickreel/session.hpp>

namespace tickreel {

/// The one that `tickreel_open` made. Aborts with a message if there is none.
Session& c_session();

} // namespace tickreel
