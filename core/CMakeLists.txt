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

# Only the choice of vectors at run time needs Highway's library, so a cross build needs no copy of it.
foreach(library tickreel_core tickreel_kit)
  if(CMAKE_CROSSCOMPILING)
    target_compile_definitions(${library} PRIVATE HWY_COMPILE_ONLY_STATIC)
  else()
    target_link_libraries(${library} PRIVATE PkgConfig::TICKREEL_HIGHWAY)
  endif()
endforeach()
