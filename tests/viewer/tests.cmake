add_executable(probe-headless player/probe.cpp)
target_include_directories(probe-headless PRIVATE .)
target_link_libraries(probe-headless PRIVATE tickreel::headless)
target_compile_options(probe-headless PRIVATE -O0)
set_target_properties(probe-headless PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

tickreel_test(viewer
  SOURCES viewer/model_test.cpp viewer/commands_test.cpp viewer/window_test.cpp
  LIBRARIES tickreel::headless PkgConfig::TICKREEL_GRAPHICS)
target_include_directories(test-viewer PRIVATE ${PROJECT_SOURCE_DIR}/player/src)
add_dependencies(test-viewer probe probe-headless tickreel)
