tickreel_test(kit SOURCES kit/collide_test.cpp kit/sim_test.cpp LIBRARIES tickreel::kit)
