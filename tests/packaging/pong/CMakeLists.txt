# A user's project. The packaging tests copy it out of the tree and build it there.
cmake_minimum_required(VERSION 3.21)
project(pong CXX)

if(TICKREEL_SOURCE)
  add_subdirectory(${TICKREEL_SOURCE} tickreel)
else()
  find_package(tickreel REQUIRED)
endif()

add_executable(pong pong.cpp)
if(TARGET tickreel::tickreel)
  target_link_libraries(pong PRIVATE tickreel::tickreel)
else()
  target_link_libraries(pong PRIVATE tickreel::headless)
endif()

enable_testing()
tickreel_add_goldens(pong goldens)
