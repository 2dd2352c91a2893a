#pragma once

// Varints for the codec's inner loops. Their lengths are as good as random, so these do not branch on them:
// they move eight bytes at once, which holds any number below 2^56.

#include <bit>
#include <cstring>
#include <tickreel/reel/bytes.hpp>

namespace tickreel {

inline constexpr std::size_t varint_slack = sizeof(std::uint64_t);
inline constexpr std::uint64_t varint_flags = 0x8080808080808080;

class VarintWriter {
public:
    void put(std::uint64_t n) {
        if (size_ + varint_slack > buffer_.size()) [[unlikely]]
            buffer_.resize(2 * size_ + 4 * varint_slack);
        const auto more = static_cast<unsigned>(std::bit_width(n | 1) - 1) * 37 >> 8; // Divides by seven.
        n = (n & 0x000000000FFFFFFF) | (n & 0x00FFFFFFF0000000) << 4;
        n = (n & 0x00003FFF00003FFF) | (n & 0x0FFFC0000FFFC000) << 2;
        n = (n & 0x007F007F007F007F) | (n & 0x3F803F803F803F80) << 1;
        n |= varint_flags & ((std::uint64_t{1} << 8 * more) - 1);
        std::byte* to = buffer_.data() + size_;
        size_ += more + 1;
        std::memcpy(to, &n, sizeof n);
    }

    std::span<std::byte> bytes() { return {buffer_.data(), size_}; }

private:
    Bytes buffer_;
    std::size_t size_ = 0;
};

/// Its bytes must be followed by `varint_slack` more.
class VarintReader {
public:
    VarintReader() = default;
    explicit VarintReader(ByteSpan bytes) : at_(bytes.data()), end_(at_ + bytes.size()) {}

    [[nodiscard]] bool empty() const { return at_ == end_; }

    std::uint64_t next() {
        std::uint64_t n = 0;
        std::memcpy(&n, at_, sizeof n);
        const std::uint64_t last_bytes = ~n & varint_flags;
        const auto size = std::countr_zero(last_bytes) / 8 + 1;
        if (size > end_ - at_ || last_bytes == 0) [[unlikely]]
            throw Malformed("a correction runs past its end");
        at_ += size;
        n &= last_bytes ^ (last_bytes - 1);
        n = (n & 0x007F007F007F007F) | (n & 0x7F007F007F007F00) >> 1;
        n = (n & 0x00003FFF00003FFF) | (n & 0x3FFF00003FFF0000) >> 2;
        return (n & 0x000000000FFFFFFF) | (n & 0x0FFFFFFF00000000) >> 4;
    }

private:
    const std::byte* at_ = nullptr;
    const std::byte* end_ = nullptr;
};

} // namespace tickreel
