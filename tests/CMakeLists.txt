find_package(Catch2 REQUIRED)

# tickreel_test(NAME SOURCES file... LIBRARIES target...) makes the program test-NAME and runs it under CTest.
function(tickreel_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test-${name} ${arg_SOURCES})
  target_link_libraries(test-${name} PRIVATE ${arg_LIBRARIES} Catch2::Catch2WithMain)
  target_include_directories(test-${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(test-${name} PRIVATE TICKREEL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_compile_options(test-${name} PRIVATE -O1) # Assertion macros are slow to optimise further.
  set_target_properties(test-${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  tickreel_warnings(test-${name})
  add_test(NAME ${name} COMMAND test-${name})
endfunction()

file(GLOB kit_tests CONFIGURE_DEPENDS kit/*_test.cpp)
tickreel_test(kit SOURCES ${kit_tests} LIBRARIES tickreel::kit tickreel::core)
