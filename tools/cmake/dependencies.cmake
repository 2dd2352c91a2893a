# What a program that links tickreel needs too. An installed copy reads this file as well.
find_package(cereal REQUIRED)
find_package(fmt REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(TICKREEL_CODECS REQUIRED QUIET IMPORTED_TARGET libzstd libxxhash)
if(NOT CMAKE_CROSSCOMPILING)
  pkg_check_modules(TICKREEL_HIGHWAY REQUIRED QUIET IMPORTED_TARGET libhwy)
endif()

# What only tickreel::tickreel needs. The mode is REQUIRED or QUIET.
macro(tickreel_find_graphics mode)
  find_package(SDL2 ${mode})
  find_package(imgui CONFIG QUIET) # Debian's has a pkg-config file instead.
  if(TARGET imgui::imgui)
    pkg_check_modules(TICKREEL_GRAPHICS ${mode} QUIET IMPORTED_TARGET stb cgif)
    if(TICKREEL_GRAPHICS_FOUND)
      target_link_libraries(PkgConfig::TICKREEL_GRAPHICS INTERFACE imgui::imgui)
    endif()
  else()
    pkg_check_modules(TICKREEL_GRAPHICS ${mode} QUIET IMPORTED_TARGET imgui stb cgif)
  endif()
endmacro()
