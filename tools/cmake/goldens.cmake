# tickreel_add_goldens(TARGET DIR [flag...]) makes each reel under DIR a CTest test, verified by the program TARGET.
# Assets are looked for in the calling folder. Further arguments go to `verify`.
function(tickreel_add_goldens target folder)
  cmake_path(ABSOLUTE_PATH folder)
  set(program ${target})
  if(target STREQUAL "tickreel" AND TARGET tickreel::program) # The installed one, which need not be on PATH.
    set(program tickreel::program)
  endif()
  string(REGEX REPLACE "([][*?])" "[\\1]" as_pattern "${folder}")
  file(GLOB_RECURSE reels FOLLOW_SYMLINKS CONFIGURE_DEPENDS RELATIVE "${folder}" "${as_pattern}/*.reel")
  list(FILTER reels EXCLUDE REGEX "[.]actual[.]reel$")
  if(NOT reels)
    # An empty folder must not pass in silence.
    add_test(NAME ${target}/goldens COMMAND ${program} verify "${folder}" ${ARGN}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  foreach(reel IN LISTS reels)
    add_test(NAME "${target}/${reel}" COMMAND ${program} verify "${folder}/${reel}" ${ARGN}
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  endforeach()
endfunction()
