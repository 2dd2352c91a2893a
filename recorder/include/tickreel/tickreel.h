#ifndef TICKREEL_H
#define TICKREEL_H

/* tickreel for games in C99. It mirrors <tickreel/session.hpp> and <tickreel/observe.hpp>, with one session
 * for the process. While nothing records, each call is one branch. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using) */

union SDL_Event;

/* A member that is null or zero takes its default. */
typedef struct TickreelOptions {
    const char* name;
    const char* record_to;
    uint32_t tick_rate;
    const char* bookmark_key;
} TickreelOptions;

/* `options` may be null. The calls from here to `tickreel_pad_axis` need an open session. */
void tickreel_open(const TickreelOptions* options);
/* Optional: exit closes the session too. */
void tickreel_close(void);
void tickreel_tick(void);

bool tickreel_headless(void);
bool tickreel_wants_picture(void);
uint64_t tickreel_seed(void);
double tickreel_dt(void);
double tickreel_option(const char* name, double fallback);
void tickreel_bookmark(const char* name);

/* Outside values. Each records `live` and returns it, or returns the replayed value. */
int64_t tickreel_value_int(const char* name, int64_t live);
double tickreel_value_float(const char* name, double live);
/* The result is valid until the next call. */
const char* tickreel_value_text(const char* name, const char* live);

/* The fields of the game's own input, likewise. Scripts and the bot can set them. */
bool tickreel_input_bool(const char* name, bool live);
int64_t tickreel_input_int(const char* name, int64_t live);
double tickreel_input_float(const char* name, double live);

/* For games on SDL2. */
bool tickreel_poll(union SDL_Event* event);
const uint8_t* tickreel_keys(void);
uint32_t tickreel_mouse(int* x, int* y);
int tickreel_modifiers(void);
bool tickreel_pad_button(int button, int pad);
int tickreel_pad_axis(int axis, int pad);

typedef enum TickreelKind { TICKREEL_KIND_INT, TICKREEL_KIND_FLOAT, TICKREEL_KIND_TEXT } TickreelKind;

typedef struct TickreelField {
    const char* name;
    TickreelKind kind;
    int64_t integer;
    double real;
    const char* text;
} TickreelField;

/* NOLINTEND(modernize-use-using) */

/* clang-format off */
#define TICKREEL_INT(name, value) {(name), TICKREEL_KIND_INT, (int64_t)(value), 0, NULL}
#define TICKREEL_FLOAT(name, value) {(name), TICKREEL_KIND_FLOAT, 0, (double)(value), NULL}
#define TICKREEL_TEXT(name, value) {(name), TICKREEL_KIND_TEXT, 0, 0, (value)}
/* The last two arguments of the functions below. */
#define TICKREEL_FIELDS(...) \
    (const TickreelField[]){__VA_ARGS__}, sizeof((const TickreelField[]){__VA_ARGS__}) / sizeof(TickreelField)
/* clang-format on */

/* What follows needs no session: it also adds to a recording by the preload library. */

void tickreel_observe_int(const char* name, int64_t value);
void tickreel_observe_float(const char* name, double value);
void tickreel_observe_text(const char* name, const char* value);
void tickreel_observe(const char* name, const TickreelField* fields, size_t count);
/* Says that this tick has the list, even if it gets no row. */
void tickreel_observe_list(const char* list);
/* Adds a row to the list of that name. */
void tickreel_observe_entity(const char* list, int64_t id, const TickreelField* fields, size_t count);

void tickreel_emit(const char* name, const TickreelField* fields, size_t count);
/* `entity` is the id of the one at fault, or -1. */
void tickreel_require(const char* invariant, bool holds, int64_t entity);

/* Scene shapes. A colour is 0xRRGGBBAA. */
void tickreel_stage(float x, float y, float width, float height);
void tickreel_circle(const char* layer, int64_t id, float x, float y, float radius, uint32_t colour);
void tickreel_box(const char* layer, int64_t id, float x, float y, float width, float height,
                  uint32_t colour);
void tickreel_line(const char* layer, int64_t id, float x, float y, float to_x, float to_y, uint32_t colour);
void tickreel_arrow(const char* layer, int64_t id, float x, float y, float dx, float dy, uint32_t colour);
void tickreel_contact(const char* layer, int64_t id, float x, float y, float nx, float ny, uint32_t colour);
void tickreel_label(const char* layer, int64_t id, float x, float y, const char* text);

#ifdef __cplusplus
}
#endif

#endif
