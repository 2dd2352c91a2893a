// The tickreel program of a build without the samples: for reels, and for games after `--`.

#include <tickreel/tickreel.hpp>

int main(int argc, char** argv) { return tickreel::main<>(argc, argv); }
