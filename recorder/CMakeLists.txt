tickreel_library(recorder
  src/bot.cpp
  src/checks.cpp
  src/held_input.cpp
  src/replay_inputs.cpp
  src/request.cpp
  src/scene.cpp
  src/script.cpp
  src/script_words.cpp
  src/serve.cpp
  src/setup.cpp
  src/simulation.cpp)
target_link_libraries(tickreel_recorder PUBLIC tickreel::core PRIVATE fmt::fmt)
