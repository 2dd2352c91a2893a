# A user's project. The packaging tests copy it out of the tree, and add walker.c and the manual's ways to get tickreel.
cmake_minimum_required(VERSION 3.21)
project(pong C CXX)

include(get-tickreel.cmake)
enable_testing()

add_executable(pong pong.cpp)
if(TARGET tickreel::tickreel)
  target_link_libraries(pong PRIVATE tickreel::tickreel)
else()
  target_link_libraries(pong PRIVATE tickreel::headless)
endif()
tickreel_add_goldens(pong goldens)

add_executable(walker walker.c)
target_link_libraries(walker PRIVATE tickreel::recorder)
tickreel_add_goldens(tickreel walks -- $<TARGET_FILE:walker>)
