add_executable(probe player/probe.cpp)
target_include_directories(probe PRIVATE .)
target_link_libraries(probe PRIVATE tickreel::tickreel)
target_compile_options(probe PRIVATE -O0 -g) # A test looks at it in a debugger.
set_target_properties(probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
tickreel_warnings(probe)

tickreel_test(player
  SOURCES player/matchers_test.cpp player/record_test.cpp player/verify_test.cpp
  LIBRARIES tickreel::catch2 pugixml::pugixml)
add_dependencies(test-player probe tickreel)
