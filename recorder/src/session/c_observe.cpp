#include "session/observer.hpp"
#include <tickreel/tickreel.h>

namespace {

using tickreel::detail::observer;

const char* or_empty(const char* text) { return text != nullptr ? text : ""; }

struct Fields {
    std::span<const TickreelField> all;

    template <class Ar> void serialize(Ar& ar) {
        for (const TickreelField& given : all) {
            if (given.kind == TICKREEL_KIND_INT) ar(tickreel::field(given.name, given.integer));
            if (given.kind == TICKREEL_KIND_FLOAT) ar(tickreel::field(given.name, given.real));
            if (given.kind == TICKREEL_KIND_TEXT)
                ar(tickreel::field(given.name, std::string(or_empty(given.text))));
        }
    }
};

} // namespace

void tickreel_observe_int(const char* name, int64_t value) { tickreel::observe(name, value); }
void tickreel_observe_float(const char* name, double value) { tickreel::observe(name, value); }
void tickreel_observe_text(const char* name, const char* value) { tickreel::observe(name, or_empty(value)); }

void tickreel_observe(const char* name, const TickreelField* fields, size_t count) {
    tickreel::observe(name, Fields{{fields, count}});
}

void tickreel_observe_list(const char* list) {
    if (observer != nullptr) observer->list(list);
}

void tickreel_observe_entity(const char* list, int64_t id, const TickreelField* fields, size_t count) {
    if (observer != nullptr) observer->list(list).add(id, {fields, count});
}

void tickreel_emit(const char* name, const TickreelField* fields, size_t count) {
    tickreel::emit(name, Fields{{fields, count}});
}

void tickreel_require(const char* invariant, bool holds, int64_t entity) {
    if (observer == nullptr) return;
    if (entity == tickreel::Scene::no_entity)
        tickreel::require(invariant, holds);
    else
        tickreel::require(invariant, holds, {entity});
}

void tickreel_stage(float x, float y, float width, float height) {
    if (tickreel::Scene* scene = tickreel::scene()) scene->stage({x, y}, {width, height});
}

void tickreel_circle(const char* layer, int64_t id, float x, float y, float radius, uint32_t colour) {
    if (tickreel::Scene* scene = tickreel::scene()) scene->layer(layer).circle(id, {x, y}, radius, colour);
}

void tickreel_box(const char* layer, int64_t id, float x, float y, float width, float height,
                  uint32_t colour) {
    if (tickreel::Scene* scene = tickreel::scene())
        scene->layer(layer).box(id, {x, y}, {width, height}, colour);
}

void tickreel_line(const char* layer, int64_t id, float x, float y, float to_x, float to_y, uint32_t colour) {
    if (tickreel::Scene* scene = tickreel::scene())
        scene->layer(layer).line(id, {x, y}, {to_x, to_y}, colour);
}

void tickreel_arrow(const char* layer, int64_t id, float x, float y, float dx, float dy, uint32_t colour) {
    if (tickreel::Scene* scene = tickreel::scene()) scene->layer(layer).arrow(id, {x, y}, {dx, dy}, colour);
}

void tickreel_contact(const char* layer, int64_t id, float x, float y, float nx, float ny, uint32_t colour) {
    if (tickreel::Scene* scene = tickreel::scene()) scene->layer(layer).contact(id, {x, y}, {nx, ny}, colour);
}

void tickreel_label(const char* layer, int64_t id, float x, float y, const char* text) {
    if (tickreel::Scene* scene = tickreel::scene()) scene->layer(layer).label(id, {x, y}, or_empty(text));
}
