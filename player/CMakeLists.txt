# tickreel_embed(TARGET NAME FILE) gives the target the file's bytes, as the string_view tickreel::embedded::NAME.
function(tickreel_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cpp)
  set(script ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake)
  add_custom_command(OUTPUT ${source} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${name} -DFILE=${file} -DSOURCE=${source} -P ${script})
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()

file(GLOB headless_sources CONFIGURE_DEPENDS src/cli/*.cpp src/judge/*.cpp src/run/*.cpp src/testing/*.cpp src/hunt/*.cpp
  src/picture/*.cpp src/report/*.cpp src/view/*.cpp)
tickreel_library(headless ${headless_sources})
target_include_directories(tickreel_headless PRIVATE ../recorder/src) # For its spelling suggestions.
target_compile_definitions(tickreel_headless PRIVATE TICKREEL_VERSION="${PROJECT_VERSION}")
set_property(SOURCE src/run/child.cpp PROPERTY COMPILE_DEFINITIONS TICKREEL_PRELOAD_FILE="${TICKREEL_PRELOAD_FILE}")
target_link_libraries(tickreel_headless
  PUBLIC tickreel::recorder tickreel::kit
  PRIVATE fmt::fmt Iconv::Iconv pugixml::pugixml
    $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
foreach(file IN ITEMS frame.html page.html page.js style.css)
  string(MAKE_C_IDENTIFIER ${file} name)
  tickreel_embed(tickreel_headless ${name} src/report/${file})
endforeach()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_subdirectory(src/hunt/audit_shim)
  tickreel_embed(tickreel_headless audit_shim ${CMAKE_CURRENT_BINARY_DIR}/src/hunt/audit_shim/libtickreel_audit_shim.so)
  add_dependencies(tickreel_headless tickreel_audit_shim)
endif()

if(TICKREEL_WINDOW)
  file(GLOB window_sources CONFIGURE_DEPENDS src/window/*.cpp src/viewer/*.cpp)
  tickreel_library(tickreel ${window_sources})
  target_compile_definitions(tickreel_tickreel INTERFACE TICKREEL_HAS_WINDOW)
  target_link_libraries(tickreel_tickreel PUBLIC tickreel::headless SDL2::SDL2
    PRIVATE fmt::fmt PkgConfig::TICKREEL_GRAPHICS)

  find_file(TICKREEL_FONT Roboto-Regular.ttf REQUIRED DOC "The viewer's TrueType font"
    PATHS /usr/share/fonts PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF)
  tickreel_embed(tickreel_tickreel font ${TICKREEL_FONT})
endif()

# The test program brings its own Catch2, of either version.
add_library(tickreel_catch2 INTERFACE)
add_library(tickreel::catch2 ALIAS tickreel_catch2)
set_target_properties(tickreel_catch2 PROPERTIES EXPORT_NAME catch2)
target_link_libraries(tickreel_catch2 INTERFACE tickreel::headless)
set_property(GLOBAL APPEND PROPERTY TICKREEL_LIBRARIES tickreel_catch2)
