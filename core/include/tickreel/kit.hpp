#pragma once

#include <tickreel/collide.hpp>
#include <tickreel/sim/angle.hpp>
#include <tickreel/sim/animated.hpp>
#include <tickreel/sim/ease.hpp>
#include <tickreel/sim/fixed.hpp>
#include <tickreel/sim/flipbook.hpp>
#include <tickreel/sim/free_place.hpp>
#include <tickreel/sim/level.hpp>
#include <tickreel/sim/pool.hpp>
#include <tickreel/sim/rng.hpp>
#include <tickreel/sim/timer.hpp>
#include <tickreel/sim/tween.hpp>
#include <tickreel/sim/vec2.hpp>
