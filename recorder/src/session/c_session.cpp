#include "session/c_session.hpp"
#include <cstdio>
#include <tickreel/tickreel.h>

namespace tickreel {
namespace {

std::optional<Session> the_session;

template <class T> struct OneField {
    const char* name = "";
    T value{};

    template <class Ar> void serialize(Ar& ar) { ar(cereal::make_nvp(name, value)); }
};

template <class T> T input_field(const char* name, T live) {
    OneField<T> field{name, live};
    c_session().input(field, {name});
    return field.value;
}

} // namespace

Session& c_session() {
    if (!the_session) [[unlikely]] {
        std::fputs("tickreel: call tickreel_open first\n", stderr);
        std::abort();
    }
    return *the_session;
}

} // namespace tickreel

using tickreel::c_session;

void tickreel_open(const TickreelOptions* options) {
    const TickreelOptions given = options != nullptr ? *options : TickreelOptions{};
    tickreel::SessionOptions all;
    if (given.name != nullptr) all.name = given.name;
    if (given.record_to != nullptr) all.record_to = given.record_to;
    if (given.tick_rate != 0) all.tick_rate = given.tick_rate;
    if (given.bookmark_key != nullptr) all.bookmark_key = given.bookmark_key;
    tickreel::the_session.emplace(std::move(all));
}

void tickreel_close() { tickreel::the_session.reset(); }
void tickreel_tick() { c_session().tick(); }
bool tickreel_headless() { return c_session().headless(); }
bool tickreel_wants_picture() { return c_session().wants_picture(); }
uint64_t tickreel_seed() { return c_session().seed(); }
double tickreel_dt() { return c_session().dt(); }
double tickreel_option(const char* name, double fallback) { return c_session().option(name, fallback); }
void tickreel_bookmark(const char* name) { c_session().bookmark(name); }

int64_t tickreel_value_int(const char* name, int64_t live) {
    return c_session().value(name, [&] { return live; });
}

double tickreel_value_float(const char* name, double live) {
    return c_session().value(name, [&] { return live; });
}

const char* tickreel_value_text(const char* name, const char* live) {
    static std::string text;
    text = c_session().value(name, [&] { return std::string(live != nullptr ? live : ""); });
    return text.c_str();
}

bool tickreel_input_bool(const char* name, bool live) { return tickreel::input_field(name, live); }
int64_t tickreel_input_int(const char* name, int64_t live) { return tickreel::input_field(name, live); }
double tickreel_input_float(const char* name, double live) { return tickreel::input_field(name, live); }
