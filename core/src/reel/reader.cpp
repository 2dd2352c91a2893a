#include "reel/chunks.hpp"
#include "reel/journal.hpp"
#include <algorithm>
#include <fmt/format.h>
#include <tickreel/files.hpp>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/reader.hpp>
#include <tickreel/reel/records.hpp>

namespace tickreel {

class ReelReader::Cursor {
public:
    Cursor(const std::filesystem::path& path, Depth depth)
        : path_(path), chunks_(path), wanted_streams_(static_cast<std::size_t>(depth)) {}

    [[nodiscard]] const Header& header() const { return chunks_.header(); }
    [[nodiscard]] const Ending& ending() const { return ending_; }

    /// A frame before `wanted` is passed over: its snapshots are not brought up to date.
    const Frame* next(TickNumber wanted = 0) {
        if (ended_) return nullptr;
        try {
            ended_ = journal_ ? !read_from_journal() : !read_from_chunks(wanted);
        } catch (const Malformed& fault) {
            ending_ = {Ending::Cause::damaged, fault.what()};
            ended_ = journal_ || !journal_.emplace(path_, chunks_.identity()).found();
            if (!ended_)
                ending_ = {Ending::Cause::interrupted,
                           "the recording was not closed, as after a kill, a power cut or a full disk"};
            return next();
        } catch (const std::bad_alloc&) {
            throw Error(fmt::format("there is not enough memory to read tick {} of {}", frame_.tick + 1,
                                    shown(path_)));
        }
        if (ended_) return nullptr;
        ++frame_.tick;
        return &frame_;
    }

    const Frame* seek(TickNumber tick) {
        if (tick < 0) return nullptr;
        if (index_.empty()) index_ = chunks_.index();
        const IndexEntry chunk =
            *std::prev(std::ranges::upper_bound(index_, tick, {}, &IndexEntry::first_tick));
        if (ended_ || tick < frame_.tick || chunk.first_tick > frame_.tick + 1) {
            chunks_.offset = chunk.offset;
            frame_.tick = chunk.first_tick - 1;
            ticks_left_ = 0;
            noted_bytes_ = 0;
            journal_.reset();
            ended_ = false;
        }
        while (frame_.tick < tick)
            if (next(tick) == nullptr) return nullptr;
        return &frame_;
    }

private:
    bool read_from_chunks(TickNumber wanted) {
        while (ticks_left_ == 0)
            if (!start_chunk()) return false;
        read_log_entry(log_, frame_);
        count_notes();
        const std::array snapshots{&frame_.events, &frame_.state, &frame_.scene};
        for (std::size_t i = 0; i < snapshots.size(); ++i) {
            if (i >= open_streams_)
                *snapshots[i] = nullptr;
            else if (frame_.tick + 1 < wanted)
                streams_[i].skip();
            else
                *snapshots[i] = &streams_[i].next();
        }
        --ticks_left_;
        return true;
    }

    bool read_from_journal() {
        frame_ = {frame_.tick};
        return journal_->read(frame_.tick + 1, frame_.input);
    }

    /// Commands keep a whole reel's facts and bookmarks.
    void count_notes() {
        constexpr std::size_t most = 256 << 20, each = 64;
        for (const Fact& fact : frame_.facts) noted_bytes_ += each + fact.name.size() + fact.value.size();
        for (const InputEvent& event : frame_.input.events) {
            if (event.name != bookmark_event) continue;
            noted_bytes_ += each;
            for (const Assignment& field : event.fields) noted_bytes_ += field.value.size();
        }
        if (noted_bytes_ > most) throw Malformed("its facts and bookmarks are over the limit of 256 MiB");
    }

    /// False at the reel's ending.
    bool start_chunk() {
        const ChunkHeader chunk = chunks_.read(payload_);
        if (chunk.first_tick != frame_.tick + 1 || chunk.tick_count > ticks_per_chunk)
            throw Malformed("a chunk is missing or out of place");
        ByteReader in(payload_);
        if (chunk.tag == end_tag) {
            if (!chunks_.at_end()) throw Malformed("there are bytes after its end");
            ending_ = read_ending(in);
            return false;
        }
        if (!chunk.holds_ticks()) {
            if (!chunk.optional()) throw Malformed("a chunk is of an unknown kind");
            return true;
        }
        log_bytes_ = decompress(in.blob());
        log_ = ByteReader(log_bytes_);
        open_streams_ = chunk.tag == ticks_tag ? wanted_streams_ : 0;
        for (std::size_t i = 0; i < open_streams_; ++i)
            streams_[i].start(decompress(in.blob()), chunks_.version());
        ticks_left_ = chunk.tick_count;
        return true;
    }

    std::filesystem::path path_;
    ChunkReader chunks_;
    std::optional<JournalReader> journal_; ///< Takes over where the chunks give out.
    std::vector<IndexEntry> index_;

    Bytes payload_, log_bytes_;
    ByteReader log_;
    std::array<StreamDecoder, 3> streams_;
    std::size_t wanted_streams_, open_streams_ = 0;
    std::uint32_t ticks_left_ = 0;
    std::size_t noted_bytes_ = 0;

    Frame frame_;
    Ending ending_;
    bool ended_ = false;
};

ReelReader::ReelReader(const std::filesystem::path& path, Depth depth)
    : cursor_(std::make_unique<Cursor>(path, depth)) {}
ReelReader::~ReelReader() = default;

const Header& ReelReader::header() const { return cursor_->header(); }
const Frame* ReelReader::next() { return cursor_->next(); }
const Ending& ReelReader::ending() const { return cursor_->ending(); }
const Frame* ReelReader::seek(TickNumber tick) { return cursor_->seek(tick); }

std::optional<TickNumber> tick_written(const std::filesystem::path& path) {
    try {
        return ChunkReader(path).index().back().first_tick;
    } catch (const Error&) {
        return {};
    }
}

} // namespace tickreel
