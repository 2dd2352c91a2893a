#pragma once

// The outer layer of a reel: its signature and a series of checksummed chunks.

#include <array>
#include <filesystem>
#include <fstream>
#include <optional>
#include <tickreel/reel/codec.hpp>
#include <tickreel/reel/frame.hpp>

namespace tickreel {

using Tag = std::array<char, 4>;
inline constexpr Tag head_tag{'H', 'E', 'A', 'D'};
inline constexpr Tag ticks_tag{'T', 'I', 'C', 'K'};
inline constexpr Tag inputs_tag{'I', 'N', 'P', 'T'};
inline constexpr Tag end_tag{'D', 'O', 'N', 'E'};

inline constexpr std::uint32_t ticks_per_chunk = 300;

/// As it lies in the file.
struct ChunkHeader {
    Tag tag{};
    std::uint32_t tick_count = 0;
    TickNumber first_tick = 0;
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;

    [[nodiscard]] bool holds_ticks() const { return tag == ticks_tag || tag == inputs_tag; }
    /// A chunk whose tag starts in lower case may be skipped by a reader that does not know it.
    [[nodiscard]] bool optional() const { return tag[0] >= 'a' && tag[0] <= 'z'; }
};

std::uint64_t checksum_of(const ChunkHeader& header, ByteSpan payload);

struct IndexEntry {
    TickNumber first_tick;
    std::uint64_t offset;
};

/// Throws `Malformed` for a chunk that is cut off or fails its checksum.
class ChunkReader {
public:
    /// Reads the signature and the HEAD chunk, or throws an `Error` that says what the file is instead.
    explicit ChunkReader(const std::filesystem::path& path);

    [[nodiscard]] const Header& header() const { return header_; }
    [[nodiscard]] std::uint32_t version() const { return version_; }
    /// The HEAD chunk's checksum, which ties a journal to its reel.
    [[nodiscard]] std::uint64_t identity() const { return identity_; }

    [[nodiscard]] bool at_end() const { return offset == size_; }
    ChunkHeader read(Bytes& payload);

    /// From the last chunk or, if that is not whole, from the chunks' headers.
    std::vector<IndexEntry> index();

    std::uint64_t offset = 0; ///< Of the next chunk.

private:
    void read_at(std::uint64_t position, void* to, std::size_t size);
    ChunkHeader read_chunk_header(std::uint64_t position);
    std::vector<IndexEntry> stored_index();

    std::ifstream file_;
    std::uint64_t size_ = 0;
    std::uint64_t first_offset_ = 0;
    std::uint64_t identity_ = 0;
    std::uint32_t version_ = 0;
    Header header_;
};

Ending read_ending(ByteReader& in);

class ChunkWriter {
public:
    ChunkWriter(const std::filesystem::path& path, const Header& header);
    /// Goes on with an unfinished reel, of which `index` lists the chunks and `ticks` counts the frames.
    ChunkWriter(const std::filesystem::path& path, std::vector<IndexEntry> index, TickNumber ticks);

    [[nodiscard]] std::uint64_t identity() const { return identity_; }

    /// Compresses each section. The log alone makes a chunk of inputs.
    void write_ticks(std::uint32_t count, std::span<const Section> sections);
    void write_end(const Ending& ending);

private:
    std::uint64_t write(Tag tag, std::uint32_t tick_count, ByteSpan payload);

    std::filesystem::path path_;
    std::ofstream file_;
    std::uint64_t offset_ = 0;
    std::uint64_t identity_ = 0;
    TickNumber next_tick_ = 0;
    std::vector<IndexEntry> index_;
};

} // namespace tickreel
