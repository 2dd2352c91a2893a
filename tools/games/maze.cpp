#include "samples.hpp"
#include <bugs/maze/buggy_maze.hpp>
#include <maze/maze_view.hpp>

namespace {
const Sample<labyrinth::BuggyMaze> sample;
}
