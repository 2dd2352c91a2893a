// A small game's file, to time its compiling.

#include "../../../tests/packaging/pong/pong.hpp"
#include <tickreel/tickreel.hpp>

int main(int argc, char** argv) { return tickreel::main<Pong>(argc, argv); }
