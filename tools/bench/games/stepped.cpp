#include "../crowd.hpp"
#include <tickreel/tickreel.hpp>

int main(int argc, char** argv) { return tickreel::main<bench::DrawnCrowd>(argc, argv); }
