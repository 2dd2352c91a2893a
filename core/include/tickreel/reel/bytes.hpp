#pragma once

// The primitives of the reel format. A reader checks every length against the bytes that are there.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tickreel/error.hpp>
#include <utility>
#include <vector>

namespace tickreel {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

inline std::string_view as_text(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Bytes that do not follow the format.
struct Malformed : Error {
    using Error::Error;
};

constexpr std::uint64_t zigzag(std::int64_t n) {
    return static_cast<std::uint64_t>(n) << 1 ^ static_cast<std::uint64_t>(n >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t n) { return static_cast<std::int64_t>(n >> 1 ^ (0 - (n & 1))); }

inline void put_varint(Bytes& out, std::uint64_t n) {
    for (; n >= 0x80; n >>= 7) out.push_back(static_cast<std::byte>(n | 0x80));
    out.push_back(static_cast<std::byte>(n));
}

void put_raw(Bytes& out, ByteSpan bytes);
void put_blob(Bytes& out, ByteSpan bytes);
void put_text(Bytes& out, std::string_view text);
void put_u64(Bytes& out, std::uint64_t n);

/// Of the things that take a byte or two in a file, and far more in memory: those in one tick's log, or the
/// fields of one stream's shapes.
inline constexpr std::size_t max_items = std::size_t{1} << 22;

class ByteReader {
public:
    ByteReader() = default;
    explicit ByteReader(ByteSpan bytes) : at_(bytes.data()), end_(at_ + bytes.size()) {}

    [[nodiscard]] bool empty() const { return at_ == end_; }
    [[nodiscard]] std::size_t left() const { return static_cast<std::size_t>(end_ - at_); }

    std::uint64_t varint() {
        if (at_ != end_ && *at_ < std::byte{0x80}) [[likely]]
            return static_cast<std::uint64_t>(*at_++);
        const auto [n, next] = long_varint(at_, end_);
        at_ = next;
        return n;
    }
    std::size_t up_to(std::size_t most);
    /// The length of a list whose items take a byte or more each.
    std::size_t count() { return up_to(left()); }
    /// The same, where the lists read since `restart_items` may have `max_items` in all.
    std::size_t item_count();
    void restart_items() { items_ = 0; }

    ByteSpan raw(std::size_t size);
    ByteSpan blob() { return raw(count()); }
    std::string text() { return std::string(as_text(blob())); }
    std::uint64_t u64();

private:
    /// Static, so that a reader in an inner loop can stay in registers.
    static std::pair<std::uint64_t, const std::byte*> long_varint(const std::byte* at, const std::byte* end);

    const std::byte* at_ = nullptr;
    const std::byte* end_ = nullptr;
    std::size_t items_ = 0;
};

} // namespace tickreel
