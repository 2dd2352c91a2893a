file(GLOB recorder_sources CONFIGURE_DEPENDS src/*.cpp)
tickreel_library(recorder ${recorder_sources})
target_link_libraries(tickreel_recorder PUBLIC tickreel::core PRIVATE fmt::fmt)
