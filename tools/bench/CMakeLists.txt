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

# Every case once, for the checks that ours and the peers give the same answers.
add_test(NAME bench COMMAND tickreel-bench --benchmark_min_time=0
  "--benchmark_filter=^(restore|codec.seek|shape.record|explosions)/.*tickreel|^(pairs.mixed|quadtree.walls)/200/")
