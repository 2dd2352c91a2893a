include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tickreel)

get_property(libraries GLOBAL PROPERTY TICKREEL_LIBRARIES)
list(REMOVE_ITEM libraries tickreel_tickreel)
install(TARGETS ${libraries} tickreel EXPORT tickreel)
install(DIRECTORY core/include/ recorder/include/ player/include/ TYPE INCLUDE)
install(EXPORT tickreel NAMESPACE tickreel:: FILE tickreel-targets.cmake DESTINATION ${package_folder})
if(TICKREEL_WINDOW) # Apart, so that the rest can be used where there is no SDL.
  install(TARGETS tickreel_tickreel EXPORT tickreel-window)
  install(EXPORT tickreel-window NAMESPACE tickreel:: FILE tickreel-window-targets.cmake DESTINATION ${package_folder})
endif()
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

configure_file(tools/cmake/tickreel-config.cmake.in tickreel-config.cmake @ONLY)
write_basic_package_version_file(tickreel-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES
  ${PROJECT_BINARY_DIR}/tickreel-config.cmake ${PROJECT_BINARY_DIR}/tickreel-config-version.cmake
  tools/cmake/dependencies.cmake tools/cmake/goldens.cmake
  DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(tools/cmake/tickreel.pc.in tickreel.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tickreel.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR TGZ)
set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
