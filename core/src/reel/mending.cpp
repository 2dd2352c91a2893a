// Ends a reel after its writer has gone.

#include "reel/chunks.hpp"
#include "reel/journal.hpp"
#include <tickreel/files.hpp>
#include <tickreel/reel/records.hpp>
#include <tickreel/reel/writer.hpp>

namespace tickreel {
namespace {

/// The chunks that are whole, short of the ending.
struct Survey {
    explicit Survey(const std::filesystem::path& reel) {
        ChunkReader chunks(reel);
        identity = chunks.identity();
        try {
            for (Bytes payload; !closed;) {
                bytes = chunks.offset;
                const ChunkHeader chunk = chunks.read(payload);
                closed = chunk.tag == end_tag;
                if (chunk.holds_ticks()) index.push_back({ticks, bytes});
                ticks += chunk.tick_count;
            }
        } catch (const Malformed&) { // NOLINT(bugprone-empty-catch): `resume` cuts the torn chunk away
        }
    }

    [[nodiscard]] ChunkWriter resume(const std::filesystem::path& reel) const {
        std::filesystem::resize_file(reel, bytes);
        return {reel, index, ticks};
    }

    std::vector<IndexEntry> index;
    TickNumber ticks = 0;
    std::uint64_t bytes = 0, identity = 0;
    bool closed = false;
};

} // namespace

void fold_journal(const std::filesystem::path& reel, const Ending& ending) {
    if (const Survey whole(reel); !whole.closed) {
        ChunkWriter chunks = whole.resume(reel);
        JournalReader journal(reel, whole.identity);
        Frame frame;
        TickNumber tick = whole.ticks;
        for (std::uint32_t count = ticks_per_chunk; count == ticks_per_chunk;) {
            Section log;
            for (count = 0; count < ticks_per_chunk && journal.read(tick, frame.input); ++count, ++tick)
                put_log_entry(log.bytes, frame);
            if (count != 0) chunks.write_ticks(count, {&log, 1});
        }
        chunks.write_end(ending);
        sync_to_disk(reel); // What took the game down may take the machine next.
    }
    std::filesystem::remove(journal_path(reel));
}

void add_fatal_tick(const std::filesystem::path& reel, const Frame& frame, const Ending& ending) {
    const Survey whole(reel);
    if (!whole.closed || whole.ticks != frame.tick) return; // Another file has taken its place.
    Section log;
    put_log_entry(log.bytes, frame);
    ChunkWriter chunks = whole.resume(reel);
    chunks.write_ticks(1, {&log, 1});
    chunks.write_end(ending);
}

} // namespace tickreel
