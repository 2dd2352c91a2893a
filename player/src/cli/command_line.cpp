#include "cli/json.hpp"
#include "cli/look.hpp"
#include "cli/parser.hpp"
#include "hunt/crash_site.hpp"
#include "run/process.hpp"
#include <cstring>
#include <fmt/format.h>
#include <tickreel/player/cli.hpp>
#include <tickreel/tickreel.hpp>

namespace tickreel {

int run_command_line(const Program& program, int argc, char** argv, const view::Graphics* graphics) {
    hunt::print_crash_sites_if_asked();
    if (const std::optional<int> status = serve_if_requested(program)) return *status;

    constexpr int trouble = 2, interrupted = 130;
    char** const end = argv + argc;
    char** const dashes = std::find(argv, end, std::string_view("--"));
    Invocation invocation{program, argv[0], {std::min(dashes + 1, end), end}};
    try {
        if (dashes + 1 == end) throw Error("a command must follow --");
        const std::vector commands{
            record_command(),  verify_command(), accept_command(),       diff_command(),
            info_command(),    dump_command(),   view_command(graphics), export_command(graphics),
            explore_command(), shrink_command(), audit_command(),
        };
        const Command* command = parse_arguments(commands, invocation, static_cast<int>(dashes - argv), argv);
        const int status = command != nullptr ? command->run(invocation) : 0;
        if (std::fflush(stdout) != 0)
            throw Error(fmt::format("cannot write the results: {}", std::strerror(errno)));
        if (std::ferror(stdout) != 0) throw Error("cannot write the results");
        return status;
    } catch (const Interrupted&) {
        return interrupted;
    } catch (const std::exception& error) {
        const bool starved = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        const char* why = starved ? "there is not enough memory" : error.what();
        std::fprintf(stderr, "error: %s\n", printable(why).c_str()); // Unlike fmt, it cannot throw.
        if (std::find(argv, dashes, std::string_view("--json")) != dashes) print_json_error(why);
        return trouble;
    }
}

int run_headless(std::vector<GameType> games, int argc, char** argv) {
    return run_command_line({std::move(games)}, argc, argv);
}

} // namespace tickreel
