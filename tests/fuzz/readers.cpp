// Feeds bytes to each reader of files that come from strangers. Any outcome but a result or an `Error` is a
// fault.

#include "readers.hpp"
#include "reel/chunks.hpp"
#include <fmt/format.h>
#include <sstream>
#include <sys/mman.h>
#include <tickreel/files.hpp>
#include <tickreel/recorder/script.hpp>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/records.hpp>
#include <tickreel/sim/level.hpp>
#include <tickreel/state/diff.hpp>
#include <tickreel/state/text.hpp>

using namespace tickreel;

namespace {

/// As it is once its chunk has passed the checksum and been decompressed.
void read_stream(ByteSpan bytes) {
    StreamDecoder decoder;
    decoder.start({bytes.begin(), bytes.end()});
    Snapshot previous = decoder.next();
    for (TickNumber tick = 1; tick < 20; ++tick) {
        const Snapshot& snapshot = decoder.next();
        Differ differ({"*.x"});
        differ.compare_events(tick, previous, snapshot);
        differ.compare_states(tick, previous, snapshot);
        for_each_leaf(Tree(snapshot).root(), [](std::string_view /*path*/, std::string_view /*text*/) {});
        previous = snapshot;
    }
}

/// A whole file. Its checksums are made good, so that its headers, set-up and index are reached.
void read_reel(ByteSpan bytes) {
    constexpr std::size_t signature_size = 12;
    Bytes file(bytes.begin(), bytes.end());
    for (std::size_t at = signature_size; at + sizeof(ChunkHeader) <= file.size();) {
        ChunkHeader header;
        std::memcpy(static_cast<void*>(&header), &file[at], sizeof header);
        const ByteSpan rest = std::span(file).subspan(at + sizeof header);
        if (header.size > rest.size()) break;
        header.checksum = checksum_of(header, rest.first(header.size));
        std::memcpy(&file[at], &header, sizeof header);
        at += sizeof header + header.size;
    }
    static const std::filesystem::path path = fmt::format("/proc/self/fd/{}", memfd_create("reel", 0));
    write_file(path, as_text(file));

    ReelReader reel(path, ReelReader::Depth::scenes);
    while (reel.next() != nullptr) continue;
    for (const TickNumber tick : {2, 0, 400})
        if (const Frame* frame = reel.seek(tick); frame != nullptr && frame->tick != tick) std::abort();
}

/// Whatever input a reel holds must print as a script that reads back the same.
void read_log(ByteSpan bytes) {
    ByteReader in(bytes);
    Frame frame;
    read_log_entry(in, frame);
    TickInput again;
    try {
        script_inputs(std::make_unique<std::istringstream>(script_lines(1, frame.input)), "script")
            ->next(1, again);
    } catch (const Error&) {
        std::abort();
    }
    if (again != frame.input) std::abort();
}

void read_script(ByteSpan bytes) {
    std::istringstream text{std::string(as_text(bytes))};
    scan_script(text, "script");
}

void read_level(ByteSpan bytes) {
    constexpr std::array<SpawnPool, 2> pools{{{"enemies", 0, 0, 9, 3}, {"things", 1, 0, 9, 100}}};
    const Level level(as_text(bytes), "level", pools);
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    constexpr std::array readers{read_stream, read_log, read_script, read_level, read_reel};
    if (size == 0) return 0;
    try {
        readers.at(static_cast<std::uint8_t>(data[0] - '0') %
                   readers.size())(std::as_bytes(std::span(data + 1, size - 1)));
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): a refusal is a right answer
    }
    return 0;
}
