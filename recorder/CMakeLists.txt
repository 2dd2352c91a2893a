file(GLOB recorder_sources CONFIGURE_DEPENDS src/*.cpp src/session/*.cpp)
tickreel_library(recorder ${recorder_sources})
target_link_libraries(tickreel_recorder PUBLIC tickreel::core PRIVATE fmt::fmt ${CMAKE_DL_LIBS})
set_property(SOURCE src/session/observer.cpp PROPERTY COMPILE_DEFINITIONS TICKREEL_VERSION="${PROJECT_VERSION}")

# As seen from the folder of the programs, in a build and in an install.
file(RELATIVE_PATH from_programs ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/tickreel)
set(TICKREEL_PRELOAD_FILE ${from_programs}/libtickreel_preload.so PARENT_SCOPE)

if(NOT TICKREEL_WINDOW)
  return()
endif()

# The game brings SDL. One that does not use these files neither links them nor needs it.
file(GLOB sdl_sources CONFIGURE_DEPENDS src/sdl/*.cpp)
target_sources(tickreel_recorder PRIVATE ${sdl_sources})
list(TRANSFORM SDL2_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE sdl_headers)
list(FILTER sdl_headers EXCLUDE REGEX "^-isystem/usr/include$")
set_property(SOURCE ${sdl_sources} PROPERTY COMPILE_OPTIONS ${sdl_headers} $<$<PLATFORM_ID:Linux>:-fplt>)

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

# It is loaded into wrappers too, so it links no SDL: the game's is bound at the first call.
file(GLOB preload_sources CONFIGURE_DEPENDS src/preload/*.cpp)
add_library(tickreel_preload MODULE ${preload_sources})
target_include_directories(tickreel_preload PRIVATE src)
target_compile_options(tickreel_preload PRIVATE ${sdl_headers} -fplt -U_FORTIFY_SOURCE -U_FILE_OFFSET_BITS)
# Games pass null where libc's headers forbid it, and libc lets them.
target_compile_options(tickreel_preload PRIVATE -fno-delete-null-pointer-checks -fno-sanitize=nonnull-attribute)
target_link_libraries(tickreel_preload PRIVATE tickreel::recorder fmt::fmt ${CMAKE_DL_LIBS})
target_link_options(tickreel_preload PRIVATE
  LINKER:-z,lazy LINKER:--as-needed LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/preload/exports.map)
set_target_properties(tickreel_preload PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin/${from_programs})
tickreel_warnings(tickreel_preload)
if(PROJECT_IS_TOP_LEVEL)
  install(TARGETS tickreel_preload DESTINATION ${CMAKE_INSTALL_LIBDIR}/tickreel)
endif()
