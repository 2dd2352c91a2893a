#include "audited.hpp"
#include <csignal>
#include <cstdlib>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/simulation.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {
namespace {

constexpr int trouble = 2;

volatile std::sig_atomic_t asked_to_stop = 0;

void ask_to_stop(int /*signal*/) { asked_to_stop = 1; }

void record(const Program& program, const Request& request) {
    run_earlier_session(program, request);
    Simulation simulation(program, request);
    ReelWriter writer(request.output, simulation.header());
    simulation.before_step = [&](const Frame& frame) { writer.journal(frame.input); };
    const bool with_pictures = !request.pictures.empty() && program.open_pictures != nullptr;
    SavePicture save_picture, draw;
    try {
        while (const Frame* frame = simulation.next()) {
            writer.add(*frame);
            if (with_pictures && frame->state != nullptr && frame->tick == request.first_picture)
                save_picture = program.open_pictures(program.find(request.header.game), *simulation.game());
            if (save_picture && frame->state != nullptr)
                save_picture(request.pictures / fmt::format("{}.bmp", frame->tick));
            if (frame->state != nullptr && frame->tick == 0)
                draw = drawing_asked(program, request, *simulation.game());
            if (draw && frame->state != nullptr) draw({});
            if (asked_to_stop != 0) break;
        }
    } catch (const Error& error) {
        // What a person has played is worth keeping.
        if (request.driver == Request::Driver::person) writer.finish({Ending::Cause::crashed, error.what()});
        throw;
    }
    writer.finish(simulation.ending());
}

} // namespace

int serve(const Program& program, const Request& request) {
    if (request.driver != Request::Driver::nobody) {
        std::signal(SIGINT, ask_to_stop);
        std::signal(SIGTERM, ask_to_stop);
    }
    try {
        record(program, request);
        return 0;
    } catch (const std::exception& error) {
        std::ofstream file(request.error_file, std::ios::binary);
        if (!(file << error.what() << std::flush)) fmt::print(stderr, "error: {}\n", error.what());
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
        fmt::print(stderr, "error: {}\n", error.what());
        return trouble;
    }
}

} // namespace tickreel
