#include "reel/chunks.hpp"
#include "reel/journal.hpp"
#include <future>
#include <tickreel/files.hpp>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/records.hpp>
#include <tickreel/reel/writer.hpp>
#include <utility>

namespace tickreel {

class ReelWriter::Appender {
public:
    Appender(const std::filesystem::path& path, const Header& header)
        : path_(std::filesystem::absolute(path)), chunks_(path, header), journal_(path, chunks_.identity()) {}

    void journal(const TickInput& input) {
        journal_.add(input);
        // A power cut then costs about a second. The game never waits for the disk.
        using namespace std::chrono_literals;
        if (Clock::now() - synced_ < 1s ||
            (syncing_.valid() && syncing_.wait_for(0s) != std::future_status::ready))
            return;
        synced_ = Clock::now();
        syncing_ = std::async(std::launch::async, [this] {
            sync_to_disk(path_);
            sync_to_disk(journal_path(path_));
        });
    }
    void amend_journal(const TickInput& input) { journal_.amend(input); }

    void add(const Frame& frame) {
        static const Snapshot nothing;
        const auto or_nothing = [](const Snapshot* snapshot) {
            return snapshot != nullptr ? snapshot : &nothing;
        };
        const std::array snapshots{or_nothing(frame.events), or_nothing(frame.state),
                                   or_nothing(frame.scene)};

        bool fits = has_states_ == (frame.state != nullptr);
        for (std::size_t i = 0; i < streams_.size(); ++i) fits = fits && streams_[i].accepts(*snapshots[i]);
        if (!fits) end_chunk();
        has_states_ = frame.state != nullptr;

        put_log_entry(log_, frame);
        std::size_t size = log_.size();
        for (std::size_t i = 0; has_states_ && i < streams_.size(); ++i) {
            streams_[i].add(*snapshots[i]);
            size += streams_[i].size();
        }
        // A chunk's first tick is stored whole, so a large state earns a larger chunk.
        constexpr std::size_t usual_limit = 4 << 20;
        if (++count_ == 1) size_limit_ = usual_limit + std::min(6 * size, max_snapshot_bytes / 4);
        if (count_ == ticks_per_chunk || size >= size_limit_) end_chunk();
    }

    void finish(const Ending& ending) {
        end_chunk();
        wait();
        chunks_.write_end(ending);
        if (syncing_.valid()) { // What the journal has made safe must be safe without it.
            syncing_.get();
            sync_to_disk(path_);
        }
        journal_.remove();
    }

private:
    using Clock = std::chrono::steady_clock;

    void wait() {
        if (writing_.valid()) writing_.get();
    }

    void end_chunk() {
        if (count_ == 0) return;
        std::vector<std::function<Section()>> streams;
        for (std::size_t i = 0; has_states_ && i < streams_.size(); ++i)
            streams.push_back(streams_[i].finish());
        wait();
        writing_ = std::async(std::launch::async,
                              [this, count = std::exchange(count_, 0), log = std::exchange(log_, {}),
                               streams = std::move(streams)]() mutable {
                                  std::vector<Section> sections;
                                  sections.push_back({std::move(log)});
                                  // Each draft is freed here too, and not by the game's thread.
                                  for (auto& lay_out : streams)
                                      sections.push_back(std::exchange(lay_out, {})());
                                  chunks_.write_ticks(count, sections);
                              });
    }

    std::filesystem::path path_;
    ChunkWriter chunks_;
    JournalWriter journal_;
    Bytes log_;
    std::array<StreamEncoder, 3> streams_;
    std::uint32_t count_ = 0;
    std::size_t size_limit_ = 0;
    bool has_states_ = true;
    Clock::time_point synced_ = Clock::now();
    std::future<void> writing_, syncing_; ///< Last, so that they are waited for before the rest goes.
};

ReelWriter::ReelWriter(const std::filesystem::path& path, const Header& header)
    : appender_(std::make_unique<Appender>(path, header)) {}
ReelWriter::~ReelWriter() = default;

void ReelWriter::journal(const TickInput& input) { appender_->journal(input); }
void ReelWriter::amend_journal(const TickInput& input) { appender_->amend_journal(input); }
void ReelWriter::add(const Frame& frame) { appender_->add(frame); }
void ReelWriter::finish(const Ending& ending) { appender_->finish(ending); }

} // namespace tickreel
