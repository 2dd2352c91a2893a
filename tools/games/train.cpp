#include "samples.hpp"
#include <bugs/train/buggy_train.hpp>
#include <train/train_view.hpp>

namespace {
const Sample<railway::BuggyTrain> sample;
}
