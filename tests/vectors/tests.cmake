tickreel_test(vectors SOURCES vectors/vectors_test.cpp LIBRARIES tickreel::kit tickreel::core PkgConfig::TICKREEL_HIGHWAY)
