tickreel_library(core
  src/files.cpp
  src/hash.cpp
  src/reel/bytes.cpp
  src/reel/chunks.cpp
  src/reel/codec.cpp
  src/reel/compress.cpp
  src/reel/journal.cpp
  src/reel/prediction.cpp
  src/reel/reader.cpp
  src/reel/records.cpp
  src/reel/row_matcher.cpp
  src/reel/table_decoder.cpp
  src/reel/table_encoder.cpp
  src/reel/writer.cpp
  src/state/archives.cpp
  src/state/capture.cpp
  src/state/diff.cpp
  src/state/diff_events.cpp
  src/state/diff_values.cpp
  src/state/matching.cpp
  src/state/numeral.cpp
  src/state/place.cpp
  src/state/quote.cpp
  src/state/snapshot.cpp
  src/state/subscripts.cpp
  src/state/text.cpp
  src/state/trail.cpp
  src/state/value.cpp)
target_link_libraries(tickreel_core
  PUBLIC cereal::cereal
  PRIVATE fmt::fmt PkgConfig::TICKREEL_CODECS Threads::Threads)
# A fused multiply-add rounds once where other machines round twice.
target_compile_options(tickreel_core PUBLIC $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=off>)

file(GLOB kit_sources CONFIGURE_DEPENDS src/collide/*.cpp src/sim/*.cpp)
tickreel_library(kit ${kit_sources})
target_link_libraries(tickreel_kit PUBLIC cereal::cereal)
