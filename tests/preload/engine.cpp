// A game's own shared library, which is at work before `main`.

#include <fstream>
#include <random>

namespace {

const unsigned seed = std::random_device()();
const std::ofstream log_file("engine.log");

} // namespace

int engine_roll() { return static_cast<int>(seed % 1000000); }
