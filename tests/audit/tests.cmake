tickreel_test(audit SOURCES audit/audit_test.cpp)
add_dependencies(test-audit crates desync probe rocks tickreel)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=address") # Its runtime will not share a process with audit's heap.
  set_tests_properties(audit PROPERTIES DISABLED ON)
endif()
