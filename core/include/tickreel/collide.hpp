#pragma once

#include <tickreel/collide/box.hpp>
#include <tickreel/collide/broad_phase.hpp>
#include <tickreel/collide/circle.hpp>
#include <tickreel/collide/collider.hpp>
#include <tickreel/collide/collision_buffer.hpp>
#include <tickreel/collide/grid.hpp>
#include <tickreel/collide/lattice.hpp>
#include <tickreel/collide/mask.hpp>
#include <tickreel/collide/occupancy.hpp>
#include <tickreel/collide/quadtree.hpp>
#include <tickreel/collide/spatial_hash.hpp>
#include <tickreel/collide/sweep.hpp>
#include <tickreel/collide/tile_map.hpp>
