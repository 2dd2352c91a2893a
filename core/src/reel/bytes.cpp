#include <cstring>
#include <tickreel/reel/bytes.hpp>

namespace tickreel {

void put_raw(Bytes& out, ByteSpan bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

void put_blob(Bytes& out, ByteSpan bytes) {
    put_varint(out, bytes.size());
    put_raw(out, bytes);
}

void put_text(Bytes& out, std::string_view text) { put_blob(out, std::as_bytes(std::span(text))); }

void put_u64(Bytes& out, std::uint64_t n) {
    for (int shift = 0; shift < 64; shift += 8) out.push_back(static_cast<std::byte>(n >> shift));
}

std::pair<std::uint64_t, const std::byte*> ByteReader::long_varint(const std::byte* at,
                                                                   const std::byte* end) {
    std::uint64_t n = 0;
    for (int shift = 0; shift < 64 && at != end; shift += 7) {
        const auto byte = static_cast<std::uint64_t>(*at++);
        n |= (byte & 0x7F) << shift;
        if (byte < 0x80) return {n, at};
    }
    throw Malformed("a number runs past its end");
}

std::size_t ByteReader::up_to(std::size_t most) {
    const std::uint64_t n = varint();
    if (n > most) throw Malformed("a number is out of range");
    return static_cast<std::size_t>(n);
}

std::size_t ByteReader::item_count() {
    const std::size_t n = count();
    if (n > max_items - items_) throw Malformed("it is over the limit of 4,194,304 inputs, facts or fields");
    items_ += n;
    return n;
}

ByteSpan ByteReader::raw(std::size_t size) {
    if (size > left()) throw Malformed("a length runs past its end");
    at_ += size;
    return {at_ - size, size};
}

std::uint64_t ByteReader::u64() {
    std::uint64_t n = 0;
    std::memcpy(&n, raw(sizeof n).data(), sizeof n);
    return n;
}

} // namespace tickreel
