# The tickreel program: the commands, with the sample games. Each file in games/ adds one.
file(GLOB game_sources CONFIGURE_DEPENDS games/*.cpp)
add_executable(tickreel tickreel.cpp ${game_sources})
target_link_libraries(tickreel PRIVATE tickreel::tickreel sample_games sample_views)
tickreel_warnings(tickreel)
install(TARGETS tickreel)
if(TARGET tickreel_preload)
  add_dependencies(tickreel tickreel_preload)
endif()

# platforms.sh builds this for other platforms. It is compiled here so that it is linted.
add_library(sample_child OBJECT platforms/child.cpp)
target_link_libraries(sample_child PRIVATE tickreel::recorder)
tickreel_warnings(sample_child)

tickreel_add_goldens(tickreel ${PROJECT_SOURCE_DIR}/fixtures/goldens --assets ${PROJECT_SOURCE_DIR})

add_subdirectory(bench)
