# A program that the tests run, by its name.
function(session_program name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(test-session ${name})
endfunction()

tickreel_test(session SOURCES session/session_test.cpp session/habits_test.cpp LIBRARIES tickreel::recorder)
target_compile_definitions(test-session PRIVATE
  TICKREEL_PRELOAD="$<TARGET_FILE:tickreel_preload>" TICKREEL_C_FLAGS="${CMAKE_CXX_FLAGS}")
add_dependencies(test-session tickreel crates rocks)
pkg_check_modules(SDL2_MIXER REQUIRED QUIET IMPORTED_TARGET SDL2_mixer)

session_program(walker session/walker.cpp tickreel::recorder)
session_program(walker-c session/walker.c tickreel::recorder)
session_program(sdl-probe session/sdl_probe.cpp tickreel::recorder SDL2::SDL2 PkgConfig::SDL2_MIXER ${CMAKE_DL_LIBS})
session_program(session-habits session/habits.cpp tickreel::recorder SDL2::SDL2)
foreach(program walker walker-c sdl-probe session-habits)
  tickreel_warnings(${program})
endforeach()

# The sample games again: faster by 0.3%, and unoptimised with more queries.
foreach(variant faster rebuilt)
  session_program(rocks-${variant} ../fixtures/rocks/rocks.c SDL2::SDL2)
  session_program(crates-${variant} ../fixtures/crates/crates.cpp tickreel::recorder SDL2::SDL2 ${BOX2D_LIBRARY})
endforeach()
target_compile_definitions(rocks-faster PRIVATE ROCKS_SPEED=260.78F)
target_compile_definitions(crates-faster PRIVATE CRATES_SPEED=6.018F)
foreach(game rocks crates)
  target_compile_options(${game}-rebuilt PRIVATE -O0 -include ${CMAKE_CURRENT_LIST_DIR}/more_queries.h)
  set_target_properties(${game}-faster ${game}-rebuilt PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endforeach()

# The linker cannot check this, as the library leaves SDL's functions for the game to bring.
add_test(NAME preload/symbols COMMAND nm --dynamic --demangle --undefined-only $<TARGET_FILE:tickreel_preload>)
set_tests_properties(preload/symbols PROPERTIES PASS_REGULAR_EXPRESSION SDL_ FAIL_REGULAR_EXPRESSION tickreel::)

set(play_game ${CMAKE_CURRENT_LIST_DIR}/play_game.sh $<TARGET_FILE:tickreel> 3)
add_test(NAME debian/vonsh COMMAND ${play_game} "space" "Up Left Down Right space" /usr/games/vonsh)
add_test(NAME debian/toppler COMMAND ${play_game} "Return space space" "Right Right space Left Left" /usr/games/toppler)
