#include "samples.hpp"
#include <berserk/berserk_view.hpp>
#include <bugs/berserk/buggy_berserk.hpp>

namespace {
const Sample<station::BuggyBerserk> sample;
}
