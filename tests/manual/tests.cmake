add_library(manual_pages STATIC manual/pages.cpp)
target_link_libraries(manual_pages PUBLIC test_support)
target_compile_options(manual_pages PRIVATE -O0) # <regex> is slow to optimise.
tickreel_warnings(manual_pages)

tickreel_test(manual SOURCES manual/recipes_test.cpp manual/samples_test.cpp LIBRARIES manual_pages)
add_dependencies(test-manual pong probe tickreel)
