find_package(benchmark REQUIRED)
find_library(TICKREEL_BOX2D box2d REQUIRED)
find_library(TICKREEL_CHIPMUNK chipmunk REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(tickreel-bench ${bench_sources})
target_include_directories(tickreel-bench PRIVATE ${PROJECT_SOURCE_DIR}/player/src ${PROJECT_SOURCE_DIR}/core/src)
target_link_libraries(tickreel-bench PRIVATE
  tickreel::tickreel sample_games sample_views benchmark::benchmark fmt::fmt PkgConfig::TICKREEL_CODECS
  PkgConfig::TICKREEL_GRAPHICS ${TICKREEL_BOX2D} ${TICKREEL_CHIPMUNK})
tickreel_warnings(tickreel-bench)

# The programs that whole commands are timed on. They lie as deep as bin/, so that they find the preload library.
foreach(game stepped session c_header unmodified)
  add_executable(bench_${game} games/${game}.cpp)
  set_target_properties(bench_${game} PROPERTIES OUTPUT_NAME ${game} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
  target_link_libraries(bench_${game} PRIVATE tickreel::kit)
  tickreel_warnings(bench_${game})
  add_dependencies(tickreel-bench bench_${game})
endforeach()
target_link_libraries(bench_stepped PRIVATE tickreel::tickreel)
target_link_libraries(bench_session PRIVATE tickreel::recorder)
target_link_libraries(bench_c_header PRIVATE tickreel::recorder)
target_link_libraries(bench_unmodified PRIVATE SDL2::SDL2)
target_include_directories(bench_unmodified PRIVATE $<TARGET_PROPERTY:tickreel::recorder,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(bench_stepped tickreel)

# The benchmark compiles these itself. They are compiled here too, so that they are linted.
add_library(bench_pongs OBJECT games/tickreel_pong.cpp games/cereal_pong.cpp)
target_link_libraries(bench_pongs PRIVATE tickreel::tickreel)
set(includes "$<JOIN:$<TARGET_PROPERTY:bench_pongs,INCLUDE_DIRECTORIES>,' -I'>")
set_property(SOURCE commands_bench.cpp PROPERTY COMPILE_DEFINITIONS
  TICKREEL_BENCH_PATH="${PROJECT_BINARY_DIR}/bench"
  TICKREEL_BENCH_COMPILE="'${CMAKE_CXX_COMPILER}' -std=c++20 -O2 -c -I'${includes}' '${CMAKE_CURRENT_SOURCE_DIR}/games'")

# Every case once, for the checks that ours and the peers give the same answers.
add_test(NAME bench COMMAND tickreel-bench --benchmark_min_time=0
  "--benchmark_filter=^(restore|codec.seek|shape.re[a-z]*|explosions)/.*tickreel|^(pairs.mixed|quadtree.walls)/200/|^way/verify/small")
