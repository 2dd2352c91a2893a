/* Included before a sample game, it adds queries that change nothing. */

#include <SDL.h>

#define MORE_QUERIES (SDL_GetTicks(), SDL_GetKeyboardState(NULL), SDL_GetMouseState(NULL, NULL))

#ifdef __cplusplus
#include <tickreel/session.hpp>
#define poll(event) poll(event) && (MORE_QUERIES, session.keys() != nullptr)
#else
#define SDL_RenderClear(renderer) (MORE_QUERIES, SDL_RenderClear(renderer))
#define SDL_Delay(length) (SDL_Delay(length), SDL_PumpEvents(), MORE_QUERIES)
#endif
