#pragma once

// Turns a series of snapshots into the bytes of one chunk's stream, and back. docs/format.md has the format.

#include <memory>
#include <tickreel/reel/bytes.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel {

class TableEncoder;
class TableDecoder;

class StreamEncoder {
public:
    StreamEncoder();
    ~StreamEncoder();
    StreamEncoder(const StreamEncoder&) = delete;
    StreamEncoder& operator=(const StreamEncoder&) = delete;

    /// False if the snapshot gives a table's number to another shape, so that it needs a stream of its own.
    [[nodiscard]] bool accepts(const Snapshot& snapshot) const;
    void add(const Snapshot& snapshot);

    /// About how many bytes there are so far.
    [[nodiscard]] std::size_t size() const { return size_ + ticks_.size(); }

    /// The stream, not yet compressed. The encoder starts afresh.
    Bytes finish();

private:
    std::vector<std::unique_ptr<TableEncoder>> tables_;
    Bytes ticks_;
    std::size_t size_ = 0;
};

/// Throws `Malformed` where the bytes are.
class StreamDecoder {
public:
    StreamDecoder();
    ~StreamDecoder();
    StreamDecoder(const StreamDecoder&) = delete;
    StreamDecoder& operator=(const StreamDecoder&) = delete;

    void start(Bytes stream);
    const Snapshot& next();

private:
    Bytes stream_;
    ByteReader ticks_;
    std::vector<std::unique_ptr<TableDecoder>> tables_;
    Snapshot snapshot_;
};

/// One zstd frame.
Bytes compress(ByteSpan bytes);
Bytes decompress(ByteSpan frame);

} // namespace tickreel
