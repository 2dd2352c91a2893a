add_executable(traps explore/traps.cpp)
target_link_libraries(traps PRIVATE tickreel::headless)
target_compile_options(traps PRIVATE -O1 -fno-sanitize=null) # It crashes on purpose.
set_target_properties(traps PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
tickreel_warnings(traps)

tickreel_test(explore SOURCES explore/explore_test.cpp)
add_dependencies(test-explore traps tickreel)
