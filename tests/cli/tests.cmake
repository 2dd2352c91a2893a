tickreel_test(cli SOURCES cli/help_test.cpp cli/mishap_test.cpp cli/terminal_test.cpp)
target_compile_definitions(test-cli PRIVATE TICKREEL_VERSION="${PROJECT_VERSION}")
add_dependencies(test-cli crates probe rocks tickreel)
