#pragma once

// Turns a series of snapshots into the bytes of one chunk's stream, and back. docs/format.md has the format.

#include <functional>
#include <memory>
#include <tickreel/reel/bytes.hpp>
#include <tickreel/state/snapshot.hpp>

namespace tickreel {

class TableEncoder;
class TableDecoder;

/// The format that this build writes.
inline constexpr std::uint32_t format_version = 2;

/// Bytes to compress.
struct Section {
    /// A shorter one does not repay its code.
    static constexpr std::size_t shortest_part = 1024;

    Bytes bytes;
    std::vector<std::size_t>
        breaks; ///< Where the bytes change in nature, so that each part gets a code of its own.

    /// Sets apart the last `count` stretches of `size` bytes.
    void mark_parts(std::size_t count, std::size_t size);
};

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

    /// Starts afresh. What it returns lays the stream out, which takes a while, and may run on any thread.
    std::function<Section()> finish();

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

    void start(Bytes stream, std::uint32_t version = format_version);
    const Snapshot& next();
    /// Passes over a tick, for less than `next` costs.
    void skip();

private:
    Bytes stream_;
    ByteReader ticks_;
    std::vector<std::unique_ptr<TableDecoder>> tables_;
    Snapshot snapshot_;
};

/// One zstd frame.
Bytes compress(const Section& section);
Bytes decompress(ByteSpan frame);

} // namespace tickreel
