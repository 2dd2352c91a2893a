# The library travels inside each program, so that audit works wherever that is copied to.
add_library(tickreel_audit_shim MODULE clock.cpp heap.cpp random.cpp shim.cpp)
set_target_properties(tickreel_audit_shim PROPERTIES CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}> DEBUG_POSTFIX "")
target_compile_features(tickreel_audit_shim PRIVATE cxx_std_20)
target_compile_options(tickreel_audit_shim PRIVATE
  -O2 -fno-builtin -fno-exceptions -fno-threadsafe-statics -fno-sanitize=all -U_FORTIFY_SOURCE -U_GLIBCXX_ASSERTIONS)
target_link_options(tickreel_audit_shim PRIVATE -fno-sanitize=all -s LINKER:--as-needed LINKER:-z,now)
target_link_libraries(tickreel_audit_shim PRIVATE ${CMAKE_DL_LIBS})
tickreel_warnings(tickreel_audit_shim)
