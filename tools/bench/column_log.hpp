#pragma once

#include <tickreel/reel/codec.hpp>

namespace bench {

/// A reel's state stream without the file round it.
class ColumnLog {
public:
    static constexpr std::size_t chunk_ticks = 300;

    void add(const tickreel::Snapshot& snapshot) {
        encoder_.add(snapshot);
        if (++count_ % chunk_ticks == 0) flush();
    }

    void flush() {
        if (encoder_.size() != 0)
            bytes += chunks_.emplace_back(tickreel::compress(encoder_.finish()())).size();
    }

    void open(std::size_t chunk) { decoder_.start(tickreel::decompress(chunks_[chunk])); }
    const tickreel::Snapshot& next() { return decoder_.next(); }
    void skip() { decoder_.skip(); }

    std::size_t bytes = 0;

private:
    tickreel::StreamEncoder encoder_;
    tickreel::StreamDecoder decoder_;
    std::vector<tickreel::Bytes> chunks_;
    std::size_t count_ = 0;
};

} // namespace bench
