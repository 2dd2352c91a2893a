// The crowd as sprites, in a program that makes no call to tickreel's recorder: unmodified COUNT TICKS

#include "../crowd.hpp"
#include <SDL.h>
#include <cstdlib>

int main(int argc, char** argv) {
    constexpr int side = 500, sprite_side = 16;
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (argc < 3 || SDL_CreateWindowAndRenderer(side, side, 0, &window, &renderer) != 0) return 2;
    std::array<std::uint32_t, std::size_t{sprite_side} * sprite_side> pixels{};
    pixels.fill(0xFFFFC040);
    SDL_Texture* sprite = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                                            sprite_side, sprite_side);
    SDL_UpdateTexture(sprite, nullptr, pixels.data(), sprite_side * sizeof pixels[0]);

    bench::Crowd<std::int32_t> crowd(static_cast<int>(std::strtol(argv[1], nullptr, 10)));
    for (long left = std::strtol(argv[2], nullptr, 10); left > 0; --left) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) continue;
        crowd.step();
        SDL_RenderClear(renderer);
        for (const auto& entity : crowd.entities) {
            const SDL_Rect place{entity.x / 1024, entity.y / 1024, sprite_side, sprite_side};
            SDL_RenderCopy(renderer, sprite, nullptr, &place);
        }
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
    return 0;
}
