#pragma once

// What differs between Dear ImGui 1.86, which Debian 12 has, and 1.90 or later.

#include <SDL.h>
#include <imgui.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#elif IMGUI_VERSION_NUM >= 19000
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif

namespace tickreel::view {

#if IMGUI_VERSION_NUM >= 19000

inline constexpr ImGuiKey escape_key = ImGuiKey_Escape;

inline void join_imgui_to(SDL_Window* window) {
    ImGui_ImplSDL2_InitForSDLRenderer(window, SDL_GetRenderer(window));
    ImGui::GetIO().ConfigInputTrickleEventQueue = false; // The viewer queues events itself.
}

inline void set_pointer(ImVec2 at, bool pressed) {
    ImGui::GetIO().AddMousePosEvent(at.x, at.y);
    ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, pressed);
}

#else

inline constexpr int escape_key = SDL_SCANCODE_ESCAPE;

inline void join_imgui_to(SDL_Window* window) { ImGui_ImplSDL2_InitForSDLRenderer(window); }

inline void set_pointer(ImVec2 at, bool pressed) {
    ImGui::GetIO().MousePos = at;
    ImGui::GetIO().MouseDown[ImGuiMouseButton_Left] = pressed;
}

#endif

} // namespace tickreel::view
