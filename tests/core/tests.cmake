tickreel_test(core SOURCES core/capture_test.cpp core/diff_test.cpp core/reel_test.cpp LIBRARIES tickreel::recorder)
