tickreel_test(packaging SOURCES packaging/packaging_test.cpp LIBRARIES manual_pages)
add_dependencies(test-packaging desync rocks tickreel)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize) # Its games are built with a user's plain flags.
  set_tests_properties(packaging PROPERTIES DISABLED ON)
endif()

# The manual's samples.
add_executable(pong packaging/pong/pong.cpp)
target_link_libraries(pong PRIVATE tickreel::headless)
set_target_properties(pong PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
tickreel_warnings(pong)
tickreel_test(pong SOURCES packaging/pong/pong_test.cpp LIBRARIES tickreel::catch2)
set_tests_properties(pong PROPERTIES WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR}/pong)
