#include "session/c_session.hpp"
#include <tickreel/tickreel.h>

using tickreel::c_session;

bool tickreel_poll(SDL_Event* event) { return c_session().poll(event); }
const uint8_t* tickreel_keys() { return c_session().keys(); }
uint32_t tickreel_mouse(int* x, int* y) { return c_session().mouse(x, y); }
int tickreel_modifiers() { return c_session().modifiers(); }
bool tickreel_pad_button(int button, int pad) { return c_session().pad_button(button, pad); }
int tickreel_pad_axis(int axis, int pad) { return c_session().pad_axis(axis, pad); }
