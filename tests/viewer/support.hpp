#pragma once

#include "player/support.hpp"
#include <climits>
#include <stb_image.h>

inline const std::string fixtures = TICKREEL_SOURCE_DIR "/fixtures/";

/// A PNG, or every frame of a GIF.
struct Picture {
    explicit Picture(const std::string& file) {
        const auto* bytes = reinterpret_cast<const stbi_uc*>(file.data());
        const int size = static_cast<int>(file.size());
        int channels = 0;
        rgba.reset(
            file.starts_with("GIF")
                ? stbi_load_gif_from_memory(bytes, size, nullptr, &width, &height, &frames, &channels, 4)
                : stbi_load_from_memory(bytes, size, &width, &height, &channels, 4));
        REQUIRE(rgba != nullptr);
    }

    struct Part {
        int left, top, right, bottom;
    };

    /// How many pixels are nearly of that colour, 0xRRGGBB.
    [[nodiscard]] int count(int colour, Part part = {0, 0, INT_MAX, INT_MAX}) const {
        int found = 0;
        for (int i = 0; i < width * height * frames; ++i) {
            const int x = i % width, y = i / width % height;
            if (x < part.left || x >= part.right || y < part.top || y >= part.bottom) continue;
            int distance = 0;
            for (int c = 0; c < 3; ++c)
                distance += std::abs(rgba.get()[4 * i + c] - (colour >> (16 - 8 * c) & 0xFF));
            found += distance < 40 ? 1 : 0;
        }
        return found;
    }

    int width = 0, height = 0, frames = 1;
    std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> rgba{nullptr, stbi_image_free};
};

inline constexpr int fault_orange = 0xFF8F3F, ghost_blue = 0x56B4E9, bright_grass = 0x80BC60,
                     dim_grass = 0x44603C;
