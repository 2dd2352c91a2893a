file(GLOB headless_sources CONFIGURE_DEPENDS src/cli/*.cpp src/judge/*.cpp src/run/*.cpp src/testing/*.cpp src/hunt/*.cpp)
tickreel_library(headless ${headless_sources})
target_compile_definitions(tickreel_headless PRIVATE TICKREEL_VERSION="${PROJECT_VERSION}")
target_link_libraries(tickreel_headless
  PUBLIC tickreel::recorder
  PRIVATE fmt::fmt pugixml::pugixml $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

if(TICKREEL_WINDOW)
  file(GLOB window_sources CONFIGURE_DEPENDS src/window/*.cpp)
  tickreel_library(tickreel ${window_sources})
  target_compile_definitions(tickreel_tickreel INTERFACE TICKREEL_HAS_WINDOW)
  target_link_libraries(tickreel_tickreel PUBLIC tickreel::headless tickreel::kit SDL2::SDL2 PRIVATE fmt::fmt)
endif()

# The test program brings its own Catch2, of either version.
add_library(tickreel_catch2 INTERFACE)
add_library(tickreel::catch2 ALIAS tickreel_catch2)
set_target_properties(tickreel_catch2 PROPERTIES EXPORT_NAME catch2)
target_link_libraries(tickreel_catch2 INTERFACE tickreel::headless)
set_property(GLOBAL APPEND PROPERTY TICKREEL_LIBRARIES tickreel_catch2)
