#include "tape.hpp"
#include "session/playtest.hpp"
#include <fmt/format.h>
#include <fstream>
#include <tickreel/state/literal.hpp>
#include <utility>

namespace tickreel {
namespace {

/// Unlike `fmt::print`, it does not throw if stderr is on the full disk too.
void say(std::string_view message) {
    std::fputs(fmt::format("tickreel: {}\n", printable(message)).c_str(), stderr);
}

} // namespace

void report_error(const Request& request, std::string_view message) {
    if (!(std::ofstream(request.error_file, std::ios::binary) << message << std::flush)) say(message);
}

Tape::Tape(const Request& request, const Header& header) : request_(request) {
    try {
        writer_.emplace(request.output, header);
    } catch (const Error& error) {
        if (!request.error_file.empty()) throw;
        stop(error.what());
    }
}

template <class Write> void Tape::write(Write work) {
    if (!writer_) return;
    try {
        writing_ = true;
        work();
        writing_ = false;
    } catch (const std::exception& error) {
        stop(error.what());
    }
}

void Tape::journal(const TickInput& input) {
    write([&] { writer_->journal(input); });
}

void Tape::amend_journal(const TickInput& input) {
    write([&] { writer_->amend_journal(input); });
}

void Tape::add(const Frame& frame) {
    write([&] { writer_->add(frame); });
}

void Tape::finish(const Ending& ending) {
    write([&] { writer_->finish(ending); });
    writer_.reset();
}

void Tape::stop(std::string_view why) {
    if (std::exchange(stopped_, true)) return;
    writer_.reset();
    const std::string message = fmt::format("recording has stopped: {}", why);
    if (request_.error_file.empty()) {
        dismiss_watcher();
    } else {
        std::ofstream(request_.error_file.parent_path() / stopped_marker).close();
        if (request_.driver != Request::Driver::person) throw Error(message);
        std::ofstream(request_.error_file, std::ios::binary) << message;
    }
    say(fmt::format("recording has stopped, and the game goes on: {}", why));
}

void Tape::discard() {
    writer_.reset();
    std::error_code ignored;
    std::filesystem::remove(request_.output, ignored);
    std::filesystem::remove(journal_path(request_.output), ignored);
}

} // namespace tickreel
