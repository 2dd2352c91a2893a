#pragma once

#include <tickreel/collide/box.hpp>
#include <tickreel/collide/broad_phase.hpp>
#include <tickreel/collide/circle.hpp>
#include <tickreel/collide/grid.hpp>
