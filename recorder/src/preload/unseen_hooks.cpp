// Ways of drawing that leave no draw calls. They end the recording, or a replay could agree on unseen frames.

#include "preload/host.hpp"

using namespace tickreel::preload;

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and lists
#define UNSEEN_HOOK(how, Result, name, parameters, ...)                                                      \
    Result name parameters {                                                                                 \
        HOOK_IF(CALLER_IS_GAME, name, __VA_ARGS__);                                                          \
        host->refuse_drawing(how);                                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

// clang-format off
UNSEEN_HOOK("OpenGL", SDL_GLContext, SDL_GL_CreateContext, (SDL_Window* window), window)
UNSEEN_HOOK("OpenGL", void, SDL_GL_SwapWindow, (SDL_Window* window), window)
UNSEEN_HOOK("OpenGL", void*, SDL_GL_GetProcAddress, (const char* name), name)
UNSEEN_HOOK("OpenGL", int, SDL_GL_BindTexture, (SDL_Texture* texture, float* w, float* h), texture, w, h)
UNSEEN_HOOK("OpenGL", void, glBegin, (unsigned mode), mode)
UNSEEN_HOOK("OpenGL", void, glDrawArrays, (unsigned mode, int first, int count), mode, first, count)
UNSEEN_HOOK("OpenGL", void, glDrawElements, (unsigned mode, int count, unsigned type, const void* order),
            mode, count, type, order)
UNSEEN_HOOK("YUV textures", int, SDL_UpdateYUVTexture,
            (SDL_Texture* texture, const SDL_Rect* area, const Uint8* y, int y_pitch, const Uint8* u, int u_pitch,
             const Uint8* v, int v_pitch),
            texture, area, y, y_pitch, u, u_pitch, v, v_pitch)
UNSEEN_HOOK("YUV textures", int, SDL_UpdateNVTexture,
            (SDL_Texture* texture, const SDL_Rect* area, const Uint8* y, int y_pitch, const Uint8* uv, int uv_pitch),
            texture, area, y, y_pitch, uv, uv_pitch)
// clang-format on

} // extern "C"
