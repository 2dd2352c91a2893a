#include "window/gif.hpp"
#include <array>

namespace tickreel::view {
namespace {

using Rgb = std::array<std::int64_t, 3>;

/// Five bits of each channel.
constexpr std::size_t coarse_colours = 1 << 15;
std::size_t coarse(Colour c) { return (c >> 27) << 10 | (c >> 19 & 31) << 5 | (c >> 11 & 31); }

/// The sample's commonest colours, and an even spread for those that only other frames have.
std::vector<Uint8> palette_for(const Bitmap& sample) {
    constexpr std::size_t commonest = 191; // One of 256 is left for "as in the last frame".
    struct Bin {
        std::int64_t count = 0;
        Rgb sum{};
    };
    std::vector<Bin> bins(coarse_colours);
    for (const Colour pixel : sample.pixels) {
        Bin& bin = bins[coarse(pixel)];
        ++bin.count;
        for (int c = 0; c < 3; ++c) bin.sum[c] += pixel >> (24 - 8 * c) & 0xFF;
    }
    std::ranges::sort(bins, std::greater(), [](const Bin& bin) { return std::pair(bin.count, bin.sum); });

    std::vector<Uint8> palette;
    for (const Bin& bin : std::span(bins).first(commonest))
        for (const std::int64_t sum : bin.sum)
            if (bin.count != 0) palette.push_back(static_cast<Uint8>(sum / bin.count));
    for (int i = 0; i < 64; ++i)
        for (const int level : {i >> 4, i >> 2 & 3, i & 3}) palette.push_back(static_cast<Uint8>(85 * level));
    return palette;
}

Uint8 nearest_in(std::span<const Uint8> palette, int coarse_colour) {
    const Rgb wanted{(coarse_colour >> 10) * 8 + 4, (coarse_colour >> 5 & 31) * 8 + 4,
                     (coarse_colour & 31) * 8 + 4};
    std::pair<std::int64_t, std::size_t> best{INT64_MAX, 0};
    for (std::size_t i = 0; 3 * i < palette.size(); ++i) {
        std::int64_t distance = 0;
        for (std::size_t c = 0; c < 3; ++c) distance += std::abs(wanted[c] - palette[3 * i + c]);
        best = std::min(best, {distance, i});
    }
    return static_cast<Uint8>(best.second);
}

void require(bool encoded) {
    if (!encoded) throw Error("cannot encode the GIF: out of memory");
}

} // namespace

GifWriter::GifWriter(const Bitmap& sample) : palette_(palette_for(sample)) {
    for (std::size_t colour = 0; colour < coarse_colours; ++colour)
        nearest_.push_back(nearest_in(palette_, static_cast<int>(colour)));
    CGIF_Config config{.pGlobalPalette = palette_.data(),
                       .attrFlags = CGIF_ATTR_IS_ANIMATED,
                       .width = static_cast<std::uint16_t>(sample.width),
                       .height = static_cast<std::uint16_t>(sample.height),
                       .numGlobalPaletteEntries = static_cast<std::uint16_t>(palette_.size() / 3),
                       .pWriteFn =
                           [](void* to, const Uint8* bytes, std::size_t size) {
                               static_cast<std::string*>(to)->append(reinterpret_cast<const char*>(bytes),
                                                                     size);
                               return 0;
                           },
                       .pContext = &bytes_};
    gif_.reset(cgif_newgif(&config));
    require(gif_ != nullptr);
}

void GifWriter::add(const Bitmap& frame, double seconds) {
    constexpr double least_delay = 2; // In hundredths. Browsers take less to mean ten.
    std::vector<Uint8> places(frame.pixels.size());
    std::ranges::transform(frame.pixels, places.begin(),
                           [&](Colour pixel) { return nearest_[coarse(pixel)]; });
    CGIF_FrameConfig config{.pImageData = places.data(),
                            .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW,
                            .delay =
                                static_cast<std::uint16_t>(std::max(std::round(100 * seconds), least_delay))};
    require(cgif_addframe(gif_.get(), &config) == CGIF_OK);
}

std::string GifWriter::finish() {
    require(cgif_close(gif_.release()) == CGIF_OK);
    return std::move(bytes_);
}

} // namespace tickreel::view
