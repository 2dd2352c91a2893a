#include "audited.hpp"
#include <tickreel/reel/writer.hpp>
#include <tickreel/state/literal.hpp>
#ifdef __GLIBC__
#include <dlfcn.h>
#endif

namespace tickreel {

std::optional<std::uint64_t> number_asked(const Request& request, std::string_view condition) {
    const auto asked = request.conditions.find(condition);
    if (asked == request.conditions.end()) return {};
    std::uint64_t number = 0;
    scalar_of(number).assign(asked->second);
    return number;
}

void settle_surroundings([[maybe_unused]] TickNumber tick) {
#ifdef __GLIBC__
    static const auto settle =
        reinterpret_cast<void (*)(TickNumber)>(dlsym(RTLD_DEFAULT, "tickreel_audit_settle"));
    if (settle != nullptr) settle(tick);
#endif
}

void run_earlier_session(const Program& program, const Request& request) {
    const std::optional<std::uint64_t> seed = number_asked(request, condition::earlier_seed);
    if (!seed) return;
    Request earlier = request;
    earlier.last_tick = number_asked(request, condition::earlier_ticks);
    if (std::exchange(earlier.header.seed, *seed) != *seed) {
        earlier.replay.clear();
        earlier.driver = Request::Driver::bot;
    }
    Simulation simulation(program, earlier);
    // The journal shows the runner that the game is alive, and the header which session it died in.
    ReelWriter writer(request.output, simulation.header());
    simulation.before_step = [&](const Frame& frame) { writer.journal(frame.input); };
    while (simulation.next() != nullptr) continue;
}

SavePicture drawing_asked(const Program& program, const Request& request, const AnyGame& game) {
    if (!request.conditions.contains(condition::draw)) return {};
    if (program.open_pictures == nullptr) throw Error("the program is built without windows");
    SavePicture draw = program.open_pictures(program.find(request.header.game), game);
    if (!draw) throw Error("the game has no View");
    return draw;
}

} // namespace tickreel
