tickreel_library(kit
  src/collide/circle.cpp
  src/collide/grid.cpp
  src/sim/angle.cpp
  src/sim/ease.cpp
  src/sim/fixed.cpp
  src/sim/rng.cpp
  src/sim/vec2.cpp)
target_link_libraries(tickreel_kit PUBLIC cereal::cereal)
