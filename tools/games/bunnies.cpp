#include "samples.hpp"
#include <bugs/bunnies/buggy_bunnies.hpp>
#include <bunnies/bunnies_view.hpp>

namespace {
const Sample<meadow::BuggyBunnies> sample;
}
