#include "player/probe.hpp"
#include <tickreel/tickreel.hpp>

int main(int argc, char** argv) { return tickreel::main<Probe>(argc, argv); }
