# Builds the sample games as a child for one platform. ../platforms.sh drives it, and fills LIBRARIES with the
# sources of zstd and fmt and the headers of the rest, since few platforms have packages of them.
cmake_minimum_required(VERSION 3.21)
project(tickreel_child VERSION 0 LANGUAGES C CXX)
cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../..)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
include(GNUInstallDirs)
include(${root}/tools/cmake/targets.cmake)
find_package(Threads REQUIRED)
include_directories(SYSTEM ${LIBRARIES}/include ${LIBRARIES}/fmt/include ${LIBRARIES}/zstd/lib)

file(GLOB zstd_sources ${LIBRARIES}/zstd/lib/common/*.c ${LIBRARIES}/zstd/lib/*compress/*.c)
add_library(libraries STATIC ${zstd_sources} ${LIBRARIES}/fmt/src/format.cc)
target_compile_definitions(libraries PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE PUBLIC XXH_INLINE_ALL)
foreach(name IN ITEMS cereal::cereal fmt::fmt PkgConfig::TICKREEL_CODECS)
  add_library(${name} ALIAS libraries)
endforeach()

set(CMAKE_CROSSCOMPILING ON) # Even where it is not: no packaged library is linked.
add_subdirectory(${root}/core core)
add_subdirectory(${root}/recorder recorder)
add_subdirectory(${root}/fixtures fixtures)

# These only carry a game's bits, and take most of the build's time if they are optimised.
target_compile_options(libraries PRIVATE -O0)
foreach(target IN ITEMS tickreel_core tickreel_recorder)
  target_compile_options(${target} PRIVATE -O0)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <filesystem> <fstream> <functional> <map> <unordered_map> <cereal/cereal.hpp> <fmt/format.h>)
endforeach()

add_executable(child child.cpp)
target_include_directories(child PRIVATE ${root}/tools/games)
target_link_libraries(child PRIVATE sample_games)

# The tickreel program's games, less their views, which need SDL.
file(GLOB game_sources CONFIGURE_DEPENDS ${root}/tools/games/*.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${game_sources})
foreach(source IN LISTS game_sources)
  cmake_path(GET source FILENAME name)
  file(READ ${source} code)
  string(REGEX REPLACE "#include <([a-z_/]+)_view.hpp>" "#include <\\1.hpp>" code "${code}")
  file(CONFIGURE OUTPUT ${name} CONTENT "@code@" @ONLY)
  target_sources(child PRIVATE ${PROJECT_BINARY_DIR}/${name})
endforeach()
