#include "audited.hpp"
#include "signals.hpp"
#include "tape.hpp"
#include <csignal>
#include <cstdlib>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/simulation.hpp>

namespace tickreel {
namespace {

constexpr int trouble = 2;

void record(const Program& program, const Request& request) {
    const bool may_stop = request.driver != Request::Driver::nobody;
    if (may_stop) defer_stop_signals();
    run_earlier_session(program, request);
    Simulation simulation(program, request);
    Tape tape(request, simulation.header());
    simulation.before_step = [&](const Frame& frame) { tape.journal(frame.input); };
    const bool with_pictures = !request.pictures.empty() && program.open_pictures != nullptr;
    SavePicture save_picture, draw;
    try {
        while (const Frame* frame = simulation.next()) {
            tape.add(*frame);
            if (may_stop && frame->tick <= 1) defer_stop_signals();
            if (with_pictures && frame->state != nullptr && frame->tick == request.first_picture)
                save_picture = program.open_pictures(program.find(request.header.game), *simulation.game());
            if (save_picture && frame->state != nullptr)
                save_picture(request.pictures / fmt::format("{}.bmp", frame->tick));
            if (frame->state != nullptr && frame->tick == 0)
                draw = drawing_asked(program, request, *simulation.game());
            if (draw && frame->state != nullptr) draw({});
            if (stop_signal() != 0) break;
        }
    } catch (const Error& error) {
        // What a person has played is worth keeping.
        if (request.driver == Request::Driver::person) tape.finish({Ending::Cause::crashed, error.what()});
        throw;
    }
    tape.finish(simulation.ending());
    if (const int signal = stop_signal() != 0 ? restore_stop_handler() : 0) std::raise(signal);
}

} // namespace

int serve(const Program& program, const Request& request) {
    try {
        record(program, request);
        return 0;
    } catch (const std::exception& error) {
        report_error(request, error.what());
        return trouble;
    }
}

std::optional<int> serve_if_requested(const Program& program) {
    const char* path = std::getenv(request_variable);
    if (path == nullptr || *path == '\0') return {};
    try {
        const std::string bytes = read_file(path);
        // The request is this process's alone, not that of one it starts.
#ifdef _WIN32
        _putenv_s(request_variable, "");
#else
        unsetenv(request_variable);
#endif
        return serve(program, decode_request(std::as_bytes(std::span(bytes))));
    } catch (const Error& error) {
        report_error({}, error.what());
        return trouble;
    }
}

} // namespace tickreel
