add_executable(tickreel)
# The preload library is looked for from here.
set_target_properties(tickreel PROPERTIES EXPORT_NAME program RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
target_link_libraries(tickreel PRIVATE $<IF:$<BOOL:${TICKREEL_WINDOW}>,tickreel::tickreel,tickreel::headless>)
tickreel_warnings(tickreel)
if(TARGET tickreel_preload)
  add_dependencies(tickreel tickreel_preload)
endif()

if(NOT TICKREEL_DEVELOP)
  target_sources(tickreel PRIVATE no_games.cpp)
  return()
endif()

# Each file in games/ adds a sample game.
file(GLOB game_sources CONFIGURE_DEPENDS games/*.cpp)
target_sources(tickreel PRIVATE tickreel.cpp ${game_sources})
target_link_libraries(tickreel PRIVATE sample_games sample_views)

# Other builds use these. They are compiled here so that they are linted.
add_library(other_mains OBJECT no_games.cpp platforms/child.cpp)
target_link_libraries(other_mains PRIVATE tickreel::headless)
tickreel_warnings(other_mains)

tickreel_add_goldens(tickreel ${PROJECT_SOURCE_DIR}/fixtures/goldens --assets ${PROJECT_SOURCE_DIR})

add_subdirectory(bench)
