#pragma once

#include "window/offscreen.hpp"
#include <cgif.h>

namespace tickreel::view {

/// Encodes a looping GIF. All frames share one palette, so that what stands still costs nothing.
class GifWriter {
public:
    /// The palette is made to suit the sample.
    explicit GifWriter(const Bitmap& sample);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;

    void add(const Bitmap& frame, double seconds);
    std::string finish();

private:
    std::vector<Uint8> palette_; ///< Red, green, blue.
    std::vector<Uint8> nearest_; ///< Each coarse colour's place in the palette.
    std::string bytes_;
    std::unique_ptr<CGIF, decltype(&cgif_close)> gif_{nullptr, cgif_close};
};

} // namespace tickreel::view
