add_library(fuzz_readers OBJECT fuzz/readers.cpp)
target_link_libraries(fuzz_readers PUBLIC tickreel::recorder tickreel::kit fmt::fmt)
tickreel_warnings(fuzz_readers)

add_executable(fuzz-seeded fuzz/seeded.cpp)
target_link_libraries(fuzz-seeded PRIVATE fuzz_readers)
set_target_properties(fuzz-seeded PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
tickreel_warnings(fuzz-seeded)
add_test(NAME fuzz COMMAND fuzz-seeded)

if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(fuzz)
  target_link_libraries(fuzz PRIVATE fuzz_readers -fsanitize=fuzzer)
endif()
