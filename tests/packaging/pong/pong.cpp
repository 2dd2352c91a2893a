#include "pong.hpp"
#include <tickreel/tickreel.hpp>

int main(int argc, char** argv) { return tickreel::main<Pong>(argc, argv); }
