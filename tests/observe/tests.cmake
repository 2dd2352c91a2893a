tickreel_test(observe SOURCES observe/observe_test.cpp LIBRARIES tickreel::recorder fmt::fmt)
target_include_directories(test-observe PRIVATE ${PROJECT_SOURCE_DIR}/recorder/src)
