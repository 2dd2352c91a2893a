find_package(benchmark REQUIRED)

file(GLOB bench_sources CONFIGURE_DEPENDS *.cpp)
add_executable(tickreel-bench ${bench_sources})
target_include_directories(tickreel-bench PRIVATE ${PROJECT_SOURCE_DIR}/player/src)
target_link_libraries(tickreel-bench PRIVATE
  tickreel::tickreel sample_games sample_views benchmark::benchmark fmt::fmt PkgConfig::TICKREEL_CODECS
  PkgConfig::TICKREEL_GRAPHICS)
tickreel_warnings(tickreel-bench)

# Every case once, for the checks that ours and the peers give the same answers.
add_test(NAME bench COMMAND tickreel-bench --benchmark_min_time=0 "--benchmark_filter=^(restore|codec.seek|shape.record)/.*tickreel")
