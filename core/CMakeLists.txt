file(GLOB core_sources CONFIGURE_DEPENDS src/*.cpp src/reel/*.cpp src/state/*.cpp)
tickreel_library(core ${core_sources})
target_link_libraries(tickreel_core
  PUBLIC cereal::cereal
  PRIVATE fmt::fmt PkgConfig::TICKREEL_CODECS Threads::Threads)
# A fused multiply-add rounds once where other machines round twice.
target_compile_options(tickreel_core PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)
# The x87 keeps more bits than a float has, for as long as the value stays in a register.
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(i.86|x86|AMD64)")
  target_compile_options(tickreel_core PUBLIC "$<$<CXX_COMPILER_ID:GNU,Clang>:-msse2;-mfpmath=sse>")
endif()

file(GLOB kit_sources CONFIGURE_DEPENDS src/collide/*.cpp src/sim/*.cpp)
tickreel_library(kit ${kit_sources})
target_link_libraries(tickreel_kit PUBLIC cereal::cereal)

# Only the choice of vectors at run time needs Highway's library, so a cross build needs no copy of it.
foreach(library tickreel_core tickreel_kit)
  if(CMAKE_CROSSCOMPILING)
    target_compile_definitions(${library} PRIVATE HWY_COMPILE_ONLY_STATIC HWY_IS_DEBUG_BUILD=0)
  else()
    target_link_libraries(${library} PRIVATE PkgConfig::TICKREEL_HIGHWAY)
  endif()
endforeach()
