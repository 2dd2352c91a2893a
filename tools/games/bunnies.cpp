#include "samples.hpp"
#include <bunnies/bunnies_view.hpp>

namespace {
const Sample<meadow::Bunnies> sample;
}
