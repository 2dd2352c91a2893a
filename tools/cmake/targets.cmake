# How the project's own targets are declared.

function(tickreel_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${TICKREEL_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # It misfires inside std::string.
  endif()
endfunction()

# tickreel_library(NAME source...) makes tickreel::NAME, with the folder's include/ as its public headers.
function(tickreel_library name)
  set(target tickreel_${name})
  add_library(${target} STATIC ${ARGN})
  add_library(tickreel::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  tickreel_warnings(${target})
  set_property(GLOBAL APPEND PROPERTY TICKREEL_LIBRARIES ${target})
endfunction()
