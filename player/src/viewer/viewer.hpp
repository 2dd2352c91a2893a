#pragma once

#include "view/graphics.hpp"

namespace tickreel::view {

Id run_viewer(Review& review, const ViewSettings& settings);

} // namespace tickreel::view
