cmake_minimum_required(VERSION 3.21)
project(tickreel VERSION 0.1.0 DESCRIPTION "Deterministic replay and testing of 2D games" LANGUAGES CXX)

option(TICKREEL_WINDOW "Build the targets that need SDL2" ON)
option(TICKREEL_DEVELOP "Build the sample games, the tickreel program and the tests" ${PROJECT_IS_TOP_LEVEL})
option(TICKREEL_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(tools/cmake/targets.cmake)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  find_program(CMAKE_CXX_COMPILER_LAUNCHER ccache)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "")
  endif()
endif()

find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
if(TICKREEL_WINDOW)
  find_package(SDL2 REQUIRED)
endif()

add_subdirectory(core)

if(TICKREEL_DEVELOP)
  enable_testing()
  add_subdirectory(tests)
endif()
