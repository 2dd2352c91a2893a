file(GLOB core_sources CONFIGURE_DEPENDS src/*.cpp src/reel/*.cpp src/state/*.cpp)
tickreel_library(core ${core_sources})
target_link_libraries(tickreel_core
  PUBLIC cereal::cereal
  PRIVATE fmt::fmt PkgConfig::TICKREEL_CODECS Threads::Threads)
# A fused multiply-add rounds once where other machines round twice.
target_compile_options(tickreel_core PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

file(GLOB kit_sources CONFIGURE_DEPENDS src/collide/*.cpp src/sim/*.cpp)
tickreel_library(kit ${kit_sources})
target_link_libraries(tickreel_kit PUBLIC cereal::cereal)
