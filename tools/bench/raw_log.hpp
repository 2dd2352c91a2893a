#pragma once

#include <memory>
#include <tickreel/reel/bytes.hpp>
#include <zstd.h>

namespace bench {

/// The usual log container: snapshots joined, 600 to a chunk, at zstd level 3.
class RawLog {
public:
    static constexpr std::size_t chunk_ticks = 600;

    void add(tickreel::ByteSpan snapshot) {
        tickreel::put_blob(joined_, snapshot);
        if (++count_ % chunk_ticks == 0) flush();
    }

    void flush() {
        if (joined_.empty()) return;
        frame_.resize(std::max(frame_.size(), ZSTD_compressBound(joined_.size())));
        const std::size_t size =
            ZSTD_compressCCtx(packer_.get(), frame_.data(), frame_.size(), joined_.data(), joined_.size(), 3);
        chunks_.emplace_back(frame_.data(), frame_.data() + size);
        bytes += size;
        joined_.clear();
    }

    /// Starts on a chunk. Its snapshots come one by one, so that a seek decompresses no more than it must.
    void open(std::size_t chunk) {
        ZSTD_DCtx_reset(unpacker_.get(), ZSTD_reset_session_only);
        in_ = {chunks_[chunk].data(), chunks_[chunk].size(), 0};
        joined_.resize(std::max<std::size_t>(joined_.size(), ZSTD_getFrameContentSize(in_.src, in_.size)));
        ready_ = taken_ = 0;
    }

    tickreel::ByteSpan next() {
        constexpr std::size_t longest_prefix = 5;
        fill(taken_ + longest_prefix);
        tickreel::ByteReader in(tickreel::ByteSpan{joined_}.subspan(taken_));
        const tickreel::ByteSpan snapshot = in.blob();
        taken_ = joined_.size() - in.left();
        fill(taken_);
        return snapshot;
    }

    void skip() { next(); }

    /// All of the open chunk in one call, which is faster for those who want it all.
    void unpack_all() {
        ready_ = ZSTD_decompressDCtx(unpacker_.get(), joined_.data(), joined_.size(), in_.src, in_.size);
    }

    std::size_t bytes = 0;

private:
    void fill(std::size_t wanted) {
        if (wanted <= ready_) return;
        ZSTD_outBuffer out{joined_.data(), std::min(wanted, joined_.size()), ready_};
        while (out.pos < out.size && ZSTD_decompressStream(unpacker_.get(), &out, &in_) != 0) continue;
        ready_ = out.pos;
    }

    std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> packer_{ZSTD_createCCtx(), ZSTD_freeCCtx};
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> unpacker_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    std::vector<tickreel::Bytes> chunks_;
    tickreel::Bytes joined_, frame_;
    ZSTD_inBuffer in_{};
    std::size_t count_ = 0, ready_ = 0, taken_ = 0;
};

} // namespace bench
