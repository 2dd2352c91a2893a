find_package(Catch2 REQUIRED)

add_library(test_support STATIC support/shell.cpp)
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  TICKREEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TICKREEL_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(test_support PUBLIC tickreel::core nlohmann_json::nlohmann_json fmt::fmt)
tickreel_warnings(test_support)

# [no-sanitizer] marks a test that needs audit's own heap and clock, or full speed. [no-tsan] marks one that preloads
# a program built without it, limits the size of files, or needs signals to come at once and to block only themselves.
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  set(left_out "~[no-sanitizer]~[no-tsan]~[.]")
elseif(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  set(left_out "~[no-sanitizer]~[.]")
endif()

# tickreel_test(NAME SOURCES file... LIBRARIES target...) makes the program test-NAME and runs it under CTest.
function(tickreel_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} test_support Catch2::Catch2WithMain)
  target_compile_options(test-${name} PRIVATE $<$<CONFIG:Release>:-O1>) # Assertion macros are slow to optimise further.
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tickreel_warnings(test-${name})
  add_test(NAME ${name} COMMAND test-${name} ${left_out})
endfunction()

file(GLOB kit_tests CONFIGURE_DEPENDS kit/*_test.cpp)
tickreel_test(kit SOURCES ${kit_tests} LIBRARIES tickreel::kit tickreel::core)

file(GLOB fixture_tests CONFIGURE_DEPENDS fixtures/*_test.cpp)
tickreel_test(fixtures SOURCES ${fixture_tests} LIBRARIES sample_games tickreel::catch2)

file(GLOB suites CONFIGURE_DEPENDS */tests.cmake)
foreach(suite IN LISTS suites)
  include(${suite})
endforeach()
